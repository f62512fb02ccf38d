import random

import pytest

from ocrfix.correction.context import ContextCorrector
from ocrfix.text.alignment import Passage
from ocrfix.training.context import train_context
from tests.context.texts import misread, prose


@pytest.fixture(scope="session")
def english():
    return ContextCorrector(None, language="en")


@pytest.fixture(scope="session")
def pairs():
    rng = random.Random(1)
    return [Passage(misread(truth, rng), truth) for truth in prose(rng, 150)]


@pytest.fixture(scope="session")
def model(pairs):
    return train_context(pairs=pairs)
