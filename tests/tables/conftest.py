import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def short_sections(monkeypatch):
    monkeypatch.setattr("ocrfix.documents.tables.sections.SECTION_CHARACTERS", 12)
