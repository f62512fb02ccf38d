"""A candidate's odds so far, and what its changes touch."""

import numpy as np

from ocrfix.arrays import Ints, Records
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.score.estimate import Estimate
from ocrfix.correction.context.section import Section
from ocrfix.jit import bare_kernel
from ocrfix.model.confusions import SYMBOL_MASK
from ocrfix.model.features import Features, columns
from ocrfix.text.characters import (
    TRAITS,
    Traits,
)

_COLUMNS = columns(
    log_odds="its log odds against the text as read, by the built-in weights",
    posterior="its probability by those weights",
    rivals="the summed probability of the candidates that overlap it",
    search="its proposer's log odds",
    prior="log probability of its changes by the model's confusions",
    channel="the same by the confusions as fitted to the document",
    estimate="`channel` less `prior`",
    local="how much likelier its changes are in this part of the document than in all of it",
    support="the sum over its changes of 1 / (1 + how often other words bear them out)",
    span="its number of tokens, less one",
    kind_read="the kind of character that its first change reads, or -1",
    kind_printed="the kind that it prints, or -1",
    from_start="the symbols before its first change",
    to_end="the symbols after it",
    n_read="the symbols that it reads",
)


def odds_and_changes(section: Section) -> Features:
    rows, stream = np.zeros(section.candidates.n_candidates, _COLUMNS), section.stream
    _fill(rows, section.candidates, section.estimate, stream.starts, TRAITS)
    return Features.of(rows)


@bare_kernel
def _fill(
    rows: Records, candidates: Candidates, estimate: Estimate, starts: Ints, traits: Traits
) -> None:
    for i, change in enumerate(candidates.changes):
        rows[candidates.owner[i]].prior += np.log(change.p)
        rows[candidates.owner[i]].support += 1 / (1 + estimate.support[i])
    for c in range(len(rows)):
        row, r = rows[c], candidates.n_originals + c
        first, last = candidates.first[r], candidates.last[r]
        row.log_odds, row.posterior = estimate.log_odds[c], estimate.posterior[c]
        for token in range(first, last + 1):
            row.rivals = max(row.rivals, estimate.wrong[token] - estimate.posterior[c])
        row.search, row.span = np.log(candidates.odds[c]), last - first
        row.channel, row.estimate = estimate.channel[c], estimate.channel[c] - row.prior
        row.local = estimate.local_channel[c] - estimate.channel[c]
        change = candidates.changes[candidates.change_bounds[r]]
        end = change.at + change.length
        row.kind_read = traits[change.read & SYMBOL_MASK].kind if change.read else -1
        row.kind_printed = traits[change.printed & SYMBOL_MASK].kind if change.printed else -1
        row.n_read = change.length
        row.from_start, row.to_end = change.at - starts[first], starts[last + 1] - end
