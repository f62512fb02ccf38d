"""The figures at a small effort: all are drawn, and their claims come out as documented."""

import pytest
from PIL import Image

from ocrfix.evaluation.figures import Claim, draw_figures


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures") / "new"
    return folder, draw_figures(folder, effort=0.1)


def test_every_figure_is_a_picture(drawn):
    names = {f"figure-5.{n}" for n in range(1, 10)}
    names |= {"poster-heat", "poster-length-100", "against-s", "against-training-text"}
    assert {path.stem for path in drawn[0].iterdir()} == names
    for path in drawn[0].iterdir():
        with Image.open(path) as image:
            assert len(image.convert("L").getcolors()) > 50


def test_of_the_claims_that_time_nothing_only_one_fails(drawn):
    untimed = [claim for claim in drawn[1] if "time is linear" not in claim.statement]
    assert len(untimed) == 18
    [failing] = [claim for claim in untimed if not claim.holds]
    assert "around 30" in failing.statement
    assert "at most 6 against 8" in [claim.measured for claim in untimed]


def test_a_claim_prints_on_one_line():
    assert str(Claim("It rises", "1 to 2", True)) == "holds: It rises (1 to 2)"
    assert str(Claim("It rises", "2 to 1", False)).startswith("DOES NOT HOLD")
