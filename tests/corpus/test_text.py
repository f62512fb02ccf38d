from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrfix import OcrfixError, corrupt, normalise
from ocrfix.corpus.tables import read_table
from tests.samples import TRAIN_TRUTH, save


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Willem, die 2 bouke maecte!\r\n\r\n't Es\n", "WILLEM DIE BOUKE MAECTE\r\n\r\nT ES\n"),
        ("Þjóð, λόγος; слово", "ÞJÓÐ ΛΌΓΟΣ СЛОВО"),
        ("cafe\u0301 Straße", "CAFÉ STRAẞE"),
        ("हिन्दी, שלום.", "हिन्दी שלום"),
    ],
)
def test_normalising_keeps_the_letters_of_any_script(text, expected):
    assert normalise(text) == expected


@given(st.text())
def test_normalising_keeps_the_lines(text):
    assert normalise(text).count("\n") == text.count("\n")


def test_corruption_follows_table_5_1():
    text = TRAIN_TRUTH.read_text() * 30
    noisy = corrupt(text, seed=1)
    errors = Counter((a, b) for a, b in zip(text, noisy, strict=True) if a != b)
    assert errors.keys() <= read_table().keys()
    assert errors.total() / sum(map(str.isalpha, text)) == pytest.approx(0.1, abs=0.003)
    for read in "BFRS":
        assert errors["E", read] / text.count("E") == pytest.approx(0.025, abs=0.004)


def test_the_seed_decides_the_errors():
    text = TRAIN_TRUTH.read_text()
    assert corrupt(text, seed=3) == corrupt(text, seed=3) != corrupt(text, seed=4)


def test_the_extreme_rates():
    assert corrupt("Some text, 12.", rate=0) == "Some text, 12."
    assert corrupt("Aa, b.", {("A", "H"): 0.1}, rate=1) == "Hh, b."


@pytest.mark.parametrize("rate", [-0.1, 1.5, float("nan")])
def test_a_rate_outside_0_to_1_is_refused(rate):
    with pytest.raises(OcrfixError, match="between 0 and 1"):
        corrupt("A", rate=rate)


def test_a_table_can_change_the_number_of_characters(tmp_path):
    table = save(tmp_path / "table.txt", "m 0.1 rn\ncl 0.1 d\n␣ 0.1 ∅\n")
    assert corrupt("a clam\n", table, rate=1) == "adarn\n"


@given(st.text("mnr l.\n"), st.integers(0, 99))
def test_corruption_keeps_the_lines(text, seed):
    table = {("m", "rn"): 0.1, ("", "."): 0.1, (" ", ""): 0.1}
    assert corrupt(text, table, rate=0.5, seed=seed).count("\n") == text.count("\n")
