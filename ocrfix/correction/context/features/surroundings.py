"""The state of the text around a token."""

import numpy as np

from ocrfix.arrays import Floats, Ints, Records
from ocrfix.correction.context.features.history import token_history
from ocrfix.correction.context.section import Section, once
from ocrfix.correction.context.spans import around
from ocrfix.jit import kernel
from ocrfix.model.features import Features, as_one, columns
from ocrfix.text.characters import (
    TRAITS,
)

_TOKEN = columns(
    trust="the share of the clean sources in the mixture",
    size="log of the number of words in the documents",
    wrong="the estimated probability that the token is misread",
    token_wrong="the share in which the same token was wrong in the training pairs",
    token_seen="how often it occurred there",
    opening="the kind of its first character",
    unknown_near="the share of unknown words within about 4 tokens",
    surprise_near="the mean log probability of a symbol within about 2 tokens",
    surprise_far="the same within about 40",
    unlisted_far="the share of words that the clean sources lack, within about 40 tokens",
    noise_2="the mean of `wrong` within about 2 tokens",
    noise_20="the same within about 20",
    noise_200="the same within about 200",
    last_wrong="`wrong` of the token before",
    last_count="its log count in the clean sources",
)
_NEXT = columns(
    next_wrong="`wrong` of the token after",
    next_count="its log count in the clean sources",
)


def surroundings(section: Section, first: Ints, last: Ints) -> Features:
    """Describe the spans from the tokens ``first`` to ``last``."""
    tokens, following = _by_token(section)
    return as_one([tokens.take(first), following.take(last)])


@once
def _by_token(section: Section) -> tuple[Features, Features]:
    stream, language, drafts = section.stream, section.language, section.candidates.drafts
    tokens, following = np.zeros(stream.n_tokens, _TOKEN), np.zeros(stream.n_tokens, _NEXT)
    tokens["trust"], tokens["size"] = language.trust, np.log(language.own_size)
    tokens["opening"] = TRAITS["kind"][stream.symbols[stream.starts[:-1]]]
    tokens["token_wrong"], tokens["token_seen"] = token_history(section)
    _fill(tokens, following, section.measures, drafts, section.estimate.wrong)
    return Features.of(tokens), Features.of(following)


@kernel
def _fill(
    tokens: Records, following: Records, measures: Records, drafts: Ints, wrong: Floats
) -> None:
    n = len(tokens)
    unknown, unlisted, surprise = np.empty(n), np.empty(n), np.empty(n)
    for t in range(n):
        token, draft = tokens[t], measures[drafts[t]]
        unknown[t], unlisted[t] = draft.unknown > 0, draft.unlisted > 0
        surprise[t], token.wrong = (draft.letters + draft.shape) / (draft.length + 1), wrong[t]
        if t + 1 < n:
            tokens[t + 1].last_wrong, tokens[t + 1].last_count = token.wrong, draft.least_clean
        if t:
            following[t - 1].next_wrong = token.wrong
            following[t - 1].next_count = draft.least_clean

    def near(values: Floats, reach: float) -> Floats:
        return around(values, reach, 0.0, 1e-9)

    noise = near(wrong, 2.0), near(wrong, 20.0), near(wrong, 200.0)
    surprising = near(surprise, 2.0), near(surprise, 40.0)
    strange = near(unknown, 4.0), near(unlisted, 40.0)
    for t in range(n):
        token = tokens[t]
        token.noise_2, token.noise_20, token.noise_200 = noise[0][t], noise[1][t], noise[2][t]
        token.surprise_near, token.surprise_far = surprising[0][t], surprising[1][t]
        token.unknown_near, token.unlisted_far = strange[0][t], strange[1][t]
