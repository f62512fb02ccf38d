"""The features of a fitted ranker: one set for candidates, and one for the words that stand."""

import numpy as np

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.evidence import Features
from ocrfix.correction.context.mixture import Ints, Records, Traits
from ocrfix.correction.context.spans import around, nearby, neighbours
from ocrfix.jit import kernel
from ocrfix.model.context.characters import TRAITS, Symbols
from ocrfix.model.context.rules import SYMBOL_MASK
from ocrfix.model.context.tally import Floats, Keys, Tally, count_in, joined, numbered, salted

RIGHT, EXPECTED = 1, 2
"""The salts under which a record counts how often a change was right, and was expected to be."""

_ABSOLUTE = (
    "least_letter", "token_clean", "token_document", "least_share", "least_clean",
    "least_document", "least_cased", "unknown", "shortest", "pair_left", "pair_right",
    "pair_count", "casing",
)  # fmt: skip


def record_keys(analysis: Analysis) -> dict[str, tuple[Keys, Ints]]:
    """The ways in which a candidate recalls others: keys, and the candidate of each."""
    readings, symbols = analysis.readings, analysis.stream.symbols
    chosen = readings.candidates
    before, after, shape = _surroundings(readings.changes, symbols, TRAITS)
    rule = readings.rule_keys
    preceded = joined(rule, before)
    everyone, as_read = np.arange(readings.n_candidates), analysis.keys[readings.original[chosen]]
    return {
        "rule": (rule, readings.makers),
        "before": (preceded, readings.makers),
        "after": (joined(salted(rule, 3), after), readings.makers),
        "between": (joined(preceded, after), readings.makers),
        "shape": (joined(salted(rule, 4), shape), readings.makers),
        "reading": (joined(as_read, analysis.keys[chosen]), everyone),
    }


@kernel
def _surroundings(changes: Records, symbols: Symbols, traits: Traits) -> tuple[Ints, Ints, Ints]:
    """The symbols before and after each change, and a number for the kinds of two on each side."""
    rows = np.zeros((3, len(changes)), np.int64)
    for i in range(len(changes)):
        start, end = changes[i].at, changes[i].at + changes[i].length
        rows[0, i], rows[1, i] = symbols[start - 1], symbols[end]
        for at in (min(end + 1, len(symbols) - 1), end, start - 1, start - 2):
            rows[2, i] = 9 * rows[2, i] + traits[symbols[at]].kind
    return rows[0], rows[1], rows[2]


def token_keys(analysis: Analysis) -> Keys:
    """The keys under which a record counts how often each token was right as read."""
    return analysis.keys[: analysis.stream.n_tokens]


def candidate_features(analysis: Analysis, record: Tally, tokens: Features) -> Features:
    """Describe each candidate. ``tokens`` comes from ``token_features``."""
    readings, features, adapted = analysis.readings, analysis.features, analysis.adapted
    chosen = readings.candidates
    first, last = readings.spans
    table = dict(analysis.terms)
    for name in features:
        table[f"was_{name}"], table[f"gain_{name}"] = analysis.was[name], analysis.gain[name]
    table |= {f"is_{name}": features[name][chosen] for name in _ABSOLUTE}
    for name, (keys, owner) in record_keys(analysis).items():
        table[f"record_{name}"], novelty = _recall(record.slots, keys, owner, len(first))
        if name in ("rule", "reading"):
            table[f"right_{name}"] = novelty
    table |= {name: values[first] for name, values in tokens.items()}
    table |= {name: tokens[name][last] for name in tokens if name.startswith("next_")}
    prior = readings.per_candidate(np.log(readings.changes["p"]))
    rivals = readings.overlapping(adapted.posterior)
    return (
        table
        | _change_features(analysis)
        | _habit_features(analysis)
        | {
            "log_odds": adapted.log_odds,
            "posterior": adapted.posterior,
            "rivals": rivals - adapted.posterior,
            "search": np.log(readings.odds),
            "prior": prior,
            "channel": adapted.channel,
            "adapted": adapted.channel - prior,
            "local": adapted.local_channel - adapted.channel,
            "support": readings.per_candidate(1 / (1 + adapted.support)),
            "span": (last - first).astype(float),
        }
    )


def standing_features(
    analysis: Analysis, tokens: Features, standing: Ints, chance: Floats
) -> Features:
    """Describe the readings that will stand in the output, each the best with the given chance."""
    readings, features = analysis.readings, analysis.features
    first, (before, after) = readings.first[standing], neighbours(chance)
    table = {name: values[standing] for name, values in features.items()}
    table |= {name: values[first] for name, values in tokens.items()}
    return table | {
        "chance": chance,
        "changed": (standing >= readings.n_originals).astype(float),
        "surprise": (table["letters"] + table["shape"]) / (table["length"] + 1),
        "clean_surprise": table["clean"] / (table["length"] + 6),
        "chance_before": before,
        "chance_after": after,
        "final": np.minimum(readings.symbols[readings.bounds[standing + 1] - 2], 64.0),
    }


def token_features(analysis: Analysis, record: Tally) -> Features:
    """The state of the text around each token."""
    readings, features, stream = analysis.readings, analysis.features, analysis.stream
    drafts, wrong, keys = readings.drafts, analysis.adapted.wrong, token_keys(analysis)
    unknown = (features["unknown"][drafts] > 0).astype(float)
    surprise = ((features["letters"] + features["shape"]) / (features["length"] + 1))[drafts]
    right, seen = record[salted(keys, RIGHT)], record[salted(keys, EXPECTED)]
    opening = TRAITS["kind"][stream.symbols[stream.starts[:-1]]].astype(float)
    mixture = analysis.knowledge.mixture
    table = {
        "trust": np.full(len(drafts), mixture.weights[: mixture.n_clean].sum()),
        "unlisted_far": around((features["unlisted"][drafts] > 0).astype(float), 40.0),
        "size": np.full(len(drafts), np.log(analysis.knowledge.own_size)),
        "wrong": wrong,
        "token_wrong": (seen - right + 0.2) / (seen + 1.5),
        "token_seen": seen,
        "opening": opening,
        "unknown_near": around(unknown, 4.0),
        "surprise_near": around(surprise, 2.0),
        "surprise_far": around(surprise, 40.0),
    }
    table |= {f"noise_{reach}": around(wrong, reach) for reach in (2, 20, 200)}
    length, count = features["length"][drafts], features["least_clean"][drafts]
    for name, values in (
        ("wrong", wrong),
        ("length", length),
        ("opening", opening),
        ("count", count),
    ):
        table[f"last_{name}"], table[f"next_{name}"] = neighbours(values)
    return table


@kernel
def _recall(record: Records, keys: Keys, owner: Ints, n: int) -> tuple[Floats, Floats]:
    """For each candidate, how far its keys were right beyond expectation, and how new they are."""
    beyond, novelty = np.zeros(n), np.zeros(n)
    if_right, if_expected = salted(keys, RIGHT), salted(keys, EXPECTED)
    for i in range(len(keys)):
        right, expected = count_in(record, if_right[i]), count_in(record, if_expected[i])
        beyond[owner[i]] += np.log((right + 0.5) / (expected + 0.5))
        novelty[owner[i]] += 1 / (right + 1)
    return beyond, novelty


def _change_features(analysis: Analysis) -> Features:
    """What kinds of character a candidate's first change touches, and where."""
    readings, stream = analysis.readings, analysis.stream
    rows = _first_changes(
        readings.changes, readings.change_bounds[readings.candidates], *readings.spans,
        stream.symbols, stream.starts, TRAITS,
    )  # fmt: skip
    names = "kind_read kind_printed kind_before kind_after from_start to_end n_read"
    return dict(zip(names.split(), rows, strict=True))


@kernel
def _first_changes(
    changes: Records, bounds: Ints, first: Ints, last: Ints, symbols: Symbols, starts: Ints,
    traits: Traits,
) -> Floats:  # fmt: skip
    rows = np.empty((7, len(first)))
    for c in range(len(first)):
        change = changes[bounds[c]]
        end = change.at + change.length
        read, printed = change.read & SYMBOL_MASK, change.printed & SYMBOL_MASK
        before, after = np.int64(symbols[change.at - 1]), np.int64(symbols[end])
        for row, symbol in enumerate((read, printed, before, after)):
            rows[row, c] = traits[symbol].kind if symbol else -1
        rows[4, c], rows[5, c] = change.at - starts[first[c]], starts[last[c] + 1] - end
        rows[6, c] = change.length
    return rows


def _habit_features(analysis: Analysis) -> Features:
    """How the same change fares elsewhere in the document."""
    readings, posterior = analysis.readings, analysis.adapted.posterior
    chosen, makers = readings.candidates, readings.makers
    n_changes, place, rule = readings.n_changes, readings.first[chosen], readings.rule_numbers
    table, at, likely = {}, place[makers], posterior[makers]
    for reach in (60.0, 600.0):
        made, taken = _made_nearby(rule, at, likely, makers, n_changes, reach)
        table[f"made_{reach:.0f}"], table[f"taken_{reach:.0f}"] = made, taken
    same = numbered(joined(analysis.keys[readings.original[chosen]], analysis.keys[chosen]))
    table["same_tried"] = np.bincount(same)[same].astype(float)
    table["same_odds"] = np.bincount(same, analysis.adapted.log_odds)[same] / table["same_tried"]
    table["n_rivals"] = np.bincount(place)[place].astype(float)
    return table


@kernel
def _made_nearby(
    rule: Ints, place: Ints, posterior: Floats, makers: Ints, n_changes: Ints, reach: float
) -> tuple[Floats, Floats]:
    """Mean logs over a candidate's changes: how often each is made nearby, and in what share."""
    made = nearby(rule, place, posterior, reach)
    tried = nearby(rule, place, np.ones(len(rule)), reach)
    count, share = np.zeros(len(n_changes)), np.zeros(len(n_changes))
    for i in range(len(rule)):
        count[makers[i]] += np.log(made[i] + 0.1)
        share[makers[i]] += np.log((made[i] + 0.1) / (tried[i] + 1))
    for c in range(len(n_changes)):
        count[c], share[c] = count[c] / n_changes[c], share[c] / n_changes[c]
    return count, share
