"""The features of a fitted ranker: one table for candidates, and one for the words that stand."""

import numpy as np

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.confusions import Adapted
from ocrfix.correction.context.measures import MEASURES, N_ABSOLUTE
from ocrfix.correction.context.mixture import Ints, Records, Traits
from ocrfix.correction.context.odds import TERMS
from ocrfix.correction.context.proposals import Readings, spans_of
from ocrfix.correction.context.record import recall, recall_tokens
from ocrfix.correction.context.spans import around, nearby
from ocrfix.jit import bare_kernel, kernel, step
from ocrfix.model.context.characters import TRAITS, Symbols
from ocrfix.model.context.rules import SYMBOL_MASK
from ocrfix.model.context.table import Matrix, Table, matrix_of, names_of, row_type
from ocrfix.model.context.tally import Floats, Keys, Tally, numbered, pair_key

_TOKEN = row_type(
    "trust size wrong token_wrong token_seen opening unknown_near surprise_near surprise_far "
    "unlisted_far noise_2 noise_20 noise_200 last_wrong last_length last_opening last_count "
    "next_wrong next_length next_opening next_count"
)
_N_NEXT = 4
"""The closing fields of ``_TOKEN``, which a candidate takes from its last token, not its first."""
_CANDIDATE = row_type(
    "record_rule record_before record_after record_between record_shape record_reading "
    "right_rule right_reading "
    "log_odds posterior rivals search prior channel adapted local support span "
    "kind_read kind_printed kind_before kind_after from_start to_end n_read "
    "made_60 taken_60 made_600 taken_600 same_tried same_odds n_rivals"
)
_STANDING = row_type("chance changed surprise clean_surprise chance_before chance_after final")

_CANDIDATE_NAMES = (
    *names_of(TERMS),
    *names_of(MEASURES, "was_"),
    *names_of(MEASURES, "gain_"),
    *names_of(MEASURES, "is_")[:N_ABSOLUTE],
    *names_of(_TOKEN),
    *names_of(_CANDIDATE),
)
_STANDING_NAMES = (*names_of(MEASURES), *names_of(_TOKEN), *names_of(_STANDING))


def token_features(analysis: Analysis, record: Tally) -> Matrix:
    """The state of the text around each token."""
    stream, knowledge = analysis.stream, analysis.knowledge
    tokens = np.zeros(stream.n_tokens, _TOKEN)
    tokens["trust"], tokens["size"] = knowledge.trust, np.log(knowledge.own_size)
    tokens["opening"] = TRAITS["kind"][stream.symbols[stream.starts[:-1]]]
    recall_tokens(tokens, record, analysis)
    _add_surroundings(tokens, analysis.measures, analysis.readings.drafts, analysis.adapted.wrong)
    return matrix_of(tokens)


def candidate_features(analysis: Analysis, record: Tally, tokens: Matrix) -> Table:
    """Describe each candidate. ``tokens`` comes from ``token_features``."""
    readings, stream, adapted = analysis.readings, analysis.stream, analysis.adapted
    own = np.zeros(readings.n_candidates, _CANDIDATE)
    recall(own, record, analysis)
    _add_changes(own, readings, adapted, stream.symbols, stream.starts, TRAITS)
    _add_habits(own, readings, adapted, analysis.keys)
    rows = np.empty((len(own), len(_CANDIDATE_NAMES)), np.float32)
    parts = matrix_of(analysis.terms), matrix_of(analysis.measures), tokens, matrix_of(own)
    _line_up(rows, readings, *parts)
    return Table(_CANDIDATE_NAMES, rows)


def standing_features(analysis: Analysis, tokens: Matrix, standing: Ints, chance: Floats) -> Table:
    """Describe the readings that will stand in the output, each the best with the given chance."""
    own, measures = np.zeros(len(standing), _STANDING), analysis.measures
    _add_standing(own, analysis.readings, measures, standing, chance)
    parts = matrix_of(measures).take(standing, 0), tokens.take(analysis.readings.first[standing], 0)
    return Table(_STANDING_NAMES, np.concatenate((*parts, matrix_of(own)), axis=1))


@kernel
def _add_surroundings(tokens: Records, measures: Records, drafts: Ints, wrong: Floats) -> None:
    n = len(tokens)
    unknown, unlisted, surprise = np.empty(n), np.empty(n), np.empty(n)
    for t in range(n):
        token, draft = tokens[t], measures[drafts[t]]
        unknown[t], unlisted[t] = draft.unknown > 0, draft.unlisted > 0
        surprise[t], token.wrong = (draft.letters + draft.shape) / (draft.length + 1), wrong[t]
        if t + 1 < n:
            other = tokens[t + 1]
            other.last_wrong, other.last_opening = token.wrong, token.opening
            other.last_length, other.last_count = draft.length, draft.least_clean
        if t:
            other = tokens[t - 1]
            other.next_wrong, other.next_opening = token.wrong, token.opening
            other.next_length, other.next_count = draft.length, draft.least_clean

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


@bare_kernel
def _add_changes(
    rows: Records, readings: Readings, adapted: Adapted, symbols: Symbols, starts: Ints,
    traits: Traits,
) -> None:  # fmt: skip
    """A candidate's odds, what kinds of character its first change touches, and where."""
    for i, change in enumerate(readings.changes):
        rows[readings.makers[i]].prior += np.log(change.p)
        rows[readings.makers[i]].support += 1 / (1 + adapted.support[i])
    for c in range(len(rows)):
        row, r = rows[c], readings.n_originals + c
        first, last = readings.first[r], readings.last[r]
        row.log_odds, row.posterior = adapted.log_odds[c], adapted.posterior[c]
        for token in range(first, last + 1):
            row.rivals = max(row.rivals, adapted.wrong[token] - adapted.posterior[c])
        row.search, row.span = np.log(readings.odds[c]), last - first
        row.channel, row.adapted = adapted.channel[c], adapted.channel[c] - row.prior
        row.local = adapted.local_channel[c] - adapted.channel[c]
        change = readings.changes[readings.change_bounds[r]]
        end = change.at + change.length
        row.kind_read = traits[change.read & SYMBOL_MASK].kind if change.read else -1
        row.kind_printed = traits[change.printed & SYMBOL_MASK].kind if change.printed else -1
        row.kind_before = traits[symbols[change.at - 1]].kind
        row.kind_after, row.n_read = traits[symbols[end]].kind, change.length
        row.from_start, row.to_end = change.at - starts[first], starts[last + 1] - end


@kernel
def _add_habits(rows: Records, readings: Readings, adapted: Adapted, keys: Keys) -> None:
    """How a candidate's changes fare nearby, and the same reading anywhere in the document."""
    n, makers, rule = len(rows), readings.makers, readings.rule_numbers
    place, likely, ones = np.empty(len(rule), np.int64), np.empty(len(rule)), np.empty(len(rule))
    for i, c in enumerate(makers):
        place[i], likely[i] = readings.first[readings.n_originals + c], adapted.posterior[c]
        ones[i] = 1
    made = nearby(rule, place, likely, 60.0), nearby(rule, place, likely, 600.0)
    tried = nearby(rule, place, ones, 60.0), nearby(rule, place, ones, 600.0)
    for i, c in enumerate(makers):
        row, r = rows[c], readings.n_originals + c
        n_changes = readings.change_bounds[r + 1] - readings.change_bounds[r]
        row.made_60 += np.log(made[0][i] + 0.1) / n_changes
        row.made_600 += np.log(made[1][i] + 0.1) / n_changes
        row.taken_60 += np.log((made[0][i] + 0.1) / (tried[0][i] + 1)) / n_changes
        row.taken_600 += np.log((made[1][i] + 0.1) / (tried[1][i] + 1)) / n_changes
    pairs = np.empty(n, np.uint64)
    for c in range(n):
        r = readings.n_originals + c
        pairs[c] = pair_key(keys[readings.original[r]], keys[r])
    same, first = numbered(pairs), spans_of(readings)[0]
    times, odds, rivals = np.zeros(n), np.zeros(n), np.zeros(len(readings.drafts))
    for c in range(n):
        times[same[c]] += 1
        odds[same[c]] += adapted.log_odds[c]
        rivals[first[c]] += 1
    for c in range(n):
        row = rows[c]
        row.same_tried, row.same_odds = times[same[c]], odds[same[c]] / times[same[c]]
        row.n_rivals = rivals[first[c]]


@bare_kernel
def _line_up(
    rows: Matrix, readings: Readings, terms: Matrix, measures: Matrix, tokens: Matrix, own: Matrix
) -> None:
    """Lay each candidate's parts side by side, as ``_CANDIDATE_NAMES`` lists them."""
    for c in range(len(rows)):
        row, r = rows[c], readings.n_originals + c
        now, was = measures[r], measures[readings.original[r]]
        opening, closing = tokens[readings.first[r]], tokens[readings.last[r]]
        at = _put(row, _put(row, 0, terms[c]), was)
        for k in range(len(now)):
            row[at + k] = now[k] - was[k]
        at = _put(row, at + len(now), now[:N_ABSOLUTE])
        at = _put(row, _put(row, at, opening[:-_N_NEXT]), closing[-_N_NEXT:])
        _put(row, at, own[c])


@step
def _put(row: Matrix, at: int, part: Matrix) -> int:
    for k in range(len(part)):
        row[np.uint64(at + k)] = part[k]
    return at + len(part)


@bare_kernel
def _add_standing(
    rows: Records, readings: Readings, measures: Records, standing: Ints, chance: Floats
) -> None:
    for i, r in enumerate(standing):
        row, now = rows[i], measures[r]
        row.chance, row.changed = chance[i], r >= readings.n_originals
        row.surprise = (now.letters + now.shape) / (now.length + 1)
        row.clean_surprise = now.clean / (now.length + 6)
        row.chance_before = chance[i - 1] if i else 0.0
        row.chance_after = chance[i + 1] if i + 1 < len(rows) else 0.0
        row.final = min(readings.symbols[readings.bounds[r + 1] - 2], 64)
