"""Apply a profile to the tokens of one section."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints
from ocrfix.correction.context.profile.explanations import Explanations, Weighed, casing
from ocrfix.correction.context.profile.known import Known
from ocrfix.correction.context.profile.learning import is_word, learn_profile
from ocrfix.correction.context.profile.paths import Forms
from ocrfix.correction.context.profile.rewrites import FORM
from ocrfix.correction.context.propose.candidates import Proposal
from ocrfix.correction.context.spans import nearby
from ocrfix.model.confusions import Confusion
from ocrfix.model.profile import Profile
from ocrfix.model.vocabulary import Vocabulary
from ocrfix.text.characters import BREAK, Symbols, encode
from ocrfix.text.counts import numbered
from ocrfix.text.stream import SEALED, Stream

_LEAST_SHARE = 0.01
_DRAFT_ODDS, _DRAFT_RATE = 3.0, 0.01
"""The draft has a proposal from these odds on, if one of its misreadings has this rate."""
_REACH = 500.0
"""The tokens over which a misreading tells of others: a collection mixes books and engines."""
_MOST_LOCAL = 3.0
_LEAST_PROFILED = 10_000


@dataclass(frozen=True)
class Profiled:
    """What a profile says of a section.

    Attributes
    ----------
    proposals, rate
        The forms that may have been printed, and for each the chance of its likeliest misreading.
    respelled : shape (n_tokens,)
        The log of how many times likelier the printer's spelling makes each token.
    draft, mended
        The section's symbols with the engine's habitual misreadings mended, and which tokens were.
    findings
        How often the engine and the printer showed each of their habits.
    """

    proposals: list[Proposal]
    rate: Floats
    respelled: Floats
    draft: Symbols
    mended: Bools
    findings: dict[str, int]

    @property
    def is_respelled(self) -> Bools:
        """Whether each token is clearly a known word in the printer's spelling."""
        return self.respelled > 2


def is_served_by(stream: Stream, profile: Profile) -> bool:
    """Whether a text is too short for a profile of its own, or was in this one's sample."""
    if stream.n_tokens < _LEAST_PROFILED:
        return True
    forms = set(filter(is_word, FORM.findall(stream.text[:50_000].replace(chr(BREAK), ""))))
    return len(forms - profile.forms.keys()) < 0.02 * len(forms)


def by_own_profile(
    stream: Stream, listed: Sequence[Vocabulary], confusions: Mapping[Confusion, float]
) -> Profiled | None:
    learned = learn_profile(stream.text, listed, confusions)
    return _profiled(stream, *learned) if learned else None


def by_stored_profile(stream: Stream, known: Known) -> Profiled | None:
    """Judge a page by what its whole collection showed."""
    found = dict.fromkeys(FORM.findall(stream.text.replace(chr(BREAK), "")))
    if not (forms := list(filter(is_word, found))):
        return None
    paths = known.paths(Forms.of(forms), np.array(list(map(casing, forms))), guessing=False)
    explanations = Explanations(known, forms, paths, known.profile.rewrites)
    return _profiled(stream, known.profile, explanations, explanations.weigh(known.profile.rates))


def _profiled(
    stream: Stream, profile: Profile, explanations: Explanations, weighed: Weighed
) -> Profiled:
    tokens = stream.text.replace(chr(BREAK), "").split(" ")[:-1]
    token, form, offset = _occurrences(tokens, explanations.forms)
    respelled = np.zeros(len(tokens))
    np.maximum.at(respelled, token, np.log(weighed.respelled)[form])
    occurs = np.bincount(form, minlength=len(explanations.forms))
    made = weighed.made * occurs[explanations.step_form]
    findings = profile.findings(
        np.bincount(explanations.rewrite, made, len(profile.rewrites)).astype(float)
    )

    route, rewrite, rate = _worth_proposing(profile, explanations, weighed)
    bounds = explanations.form[route].searchsorted(np.arange(len(occurs) + 1))
    sizes = np.diff(bounds)[form] * (stream.freedom[stream.starts[token]] != SEALED)
    use = np.arange(len(form)).repeat(sizes)
    k = np.arange(len(use)) + (bounds[form] - sizes.cumsum() + sizes)[use]
    usual = profile.counts[rewrite[k]] / profile.size
    odds = weighed.odds[route[k]] * _nearness(
        token[use], rewrite[k], weighed.share[route[k]], usual, len(tokens)
    )

    proposals, drafts = [], stream.text.split(" ")
    best: dict[int, float] = {}
    columns = token[use], offset[use], form[use], route[k], odds, rate[k]
    for t, at, f, r, o, p in zip(*(column.tolist() for column in columns), strict=True):
        text = (
            tokens[t][:at] + explanations.printed[r] + tokens[t][at + len(explanations.forms[f]) :]
        )
        proposals.append(Proposal(t, t, text, o))
        if o > best.get(t, _DRAFT_ODDS) and p > _DRAFT_RATE:
            best[t], drafts[t] = o, text
    mended = np.isin(np.arange(len(tokens)), list(best))
    return Profiled(proposals, rate[k], respelled, encode(" ".join(drafts)), mended, findings)


def _occurrences(tokens: Sequence[str], forms: Sequence[str]) -> tuple[Ints, Ints, Ints]:
    """For each occurrence of a form: its token, its number and its offset in the token."""
    number = dict(zip(forms, count()))
    inside = {
        text: [(number[text], 0)]
        if text in number
        else [(number[m[0]], m.start()) for m in FORM.finditer(text) if m[0] in number]
        for text in set(tokens)
    }
    found = [(t, *use) for t, text in enumerate(tokens) for use in inside[text]]
    token, form, offset = np.array(found, np.int64).reshape(-1, 3).T
    return token, form, offset


def _worth_proposing(
    profile: Profile, explanations: Explanations, weighed: Weighed
) -> tuple[Ints, Ints, Floats]:
    """Routes by form, each with its rarest misreading and the rate of its commonest."""
    steps = explanations.misreadings
    route, rewrite = explanations.step_route[steps], explanations.rewrite[steps]
    rate = profile.rates[rewrite, explanations.place[steps]]
    order = np.lexsort((rate, route, explanations.form[route]))
    order = order[weighed.share[route[order]] > _LEAST_SHARE]
    opens = np.flatnonzero(np.diff(route[order], prepend=-1))
    closes = np.flatnonzero(np.diff(route[order], append=-1))
    return route[order[opens]], rewrite[order[opens]], rate[order[closes]]


def _nearness(token: Ints, rewrite: Ints, share: Floats, usual: Floats, n_tokens: int) -> Floats:
    """How much more often than ``usual`` per token each misreading is made around its place."""
    reach = _REACH * (2 - np.exp(-token / _REACH) - np.exp((token + 1 - n_tokens) / _REACH))
    near = nearby(numbered(rewrite.astype(np.uint64) + 1), token, share, _REACH)
    return np.minimum((near + 1) / (usual * reach + 1), _MOST_LOCAL)
