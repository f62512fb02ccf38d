from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data beside the checkout, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the folder ../shared is absent")
    return folder


@pytest.fixture
def cli(tmp_path, tmp_path_factory, monkeypatch):
    """Run `ocrfix` in this process, in an empty folder, and check its exit status."""
    from ocrfix.cli import ocrfix

    monkeypatch.chdir(tmp_path)
    receipts = tmp_path_factory.getbasetemp() / "receipts"
    monkeypatch.setattr("ocrfix.io.ownership._single_receipts", lambda: receipts)

    def run(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(
            ocrfix, [str(a) for a in arguments], input=stdin, catch_exceptions=False
        )
        assert result.exit_code == status, result.stderr
        return result

    return run
