"""The features of a fitted ranker: one set for candidates, and one for the words that stand."""

import numpy as np

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.evidence import Features
from ocrfix.correction.context.mixture import Ints
from ocrfix.correction.context.spans import around, nearby, neighbours, sums_by
from ocrfix.model.context.characters import TRAITS
from ocrfix.model.context.rules import first_symbol
from ocrfix.model.context.tally import Floats, Keys, Tally, joined, numbered, salted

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
    changes, chosen = readings.changes, readings.candidates
    end = changes["at"] + changes["length"]
    before, after = symbols[changes["at"] - 1], symbols[end]
    kinds = TRAITS["kind"]
    shape = kinds[symbols[changes["at"] - 2]] + 9 * kinds[before] + 81 * kinds[after]
    shape += 729 * kinds[symbols.take(end + 1, mode="clip")]
    rule = readings.rule_keys
    everyone, as_read = np.arange(readings.n_candidates), analysis.keys[readings.original[chosen]]
    return {
        "rule": (rule, readings.makers),
        "before": (joined(rule, before), readings.makers),
        "after": (joined(salted(rule, 3), after), readings.makers),
        "between": (joined(joined(rule, before), after), readings.makers),
        "shape": (joined(salted(rule, 4), shape), readings.makers),
        "reading": (joined(as_read, analysis.keys[chosen]), everyone),
    }


def token_keys(analysis: Analysis) -> Keys:
    """The keys under which a record counts how often each token was right as read."""
    return analysis.keys[: analysis.stream.n_tokens]


def candidate_features(analysis: Analysis, record: Tally, tokens: Features) -> Features:
    """Describe each candidate. ``tokens`` comes from ``token_features``."""
    readings, features, adapted = analysis.readings, analysis.features, analysis.adapted
    chosen = readings.candidates
    original, first, last = readings.original[chosen], readings.first[chosen], readings.last[chosen]
    table = dict(analysis.terms)
    for name, values in features.items():
        table[f"was_{name}"] = values[original]
        table[f"gain_{name}"] = values[chosen] - table[f"was_{name}"]
    table |= {f"is_{name}": features[name][chosen] for name in _ABSOLUTE}
    for name, (keys, owner) in record_keys(analysis).items():
        right, expected = record[salted(keys, RIGHT)], record[salted(keys, EXPECTED)]
        table[f"record_{name}"] = sums_by(
            owner, np.log((right + 0.5) / (expected + 0.5)), len(first)
        )
        if name in ("rule", "reading"):
            table[f"right_{name}"] = sums_by(owner, 1 / (right + 1), len(first))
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
    table |= {f"noise_{reach:.0f}": around(wrong, reach) for reach in (2.0, 20.0, 200.0)}
    length, count = features["length"][drafts], features["least_clean"][drafts]
    for name, values in (
        ("wrong", wrong),
        ("length", length),
        ("opening", opening),
        ("count", count),
    ):
        table[f"last_{name}"], table[f"next_{name}"] = neighbours(values)
    return table


def _change_features(analysis: Analysis) -> Features:
    """What kinds of character a candidate's first change touches, and where."""
    readings, stream = analysis.readings, analysis.stream
    change = readings.changes[readings.change_bounds[readings.candidates][:-1]]
    first, last = readings.first[readings.candidates], readings.last[readings.candidates]
    end = change["at"] + change["length"]
    symbols = {
        "read": first_symbol(change["read"]),
        "printed": first_symbol(change["printed"]),
        "before": stream.symbols[change["at"] - 1],
        "after": stream.symbols[end],
    }
    table = {f"kind_{name}": np.where(s, TRAITS["kind"][s], -1.0) for name, s in symbols.items()}
    return table | {
        "from_start": (change["at"] - stream.starts[first]).astype(float),
        "to_end": (stream.starts[last + 1] - end).astype(float),
        "n_read": change["length"].astype(float),
    }


def _habit_features(analysis: Analysis) -> Features:
    """How the same change fares elsewhere in the document."""
    readings, posterior = analysis.readings, analysis.adapted.posterior
    chosen, makers = readings.candidates, readings.makers
    n_changes, place, rule = readings.n_changes, readings.first[chosen], readings.rule_numbers
    table = {}
    for reach in (60.0, 600.0):
        made = nearby(rule, place[makers], posterior[makers], reach)
        tried = nearby(rule, place[makers], np.ones(len(makers)), reach)
        table[f"made_{reach:.0f}"] = readings.per_candidate(np.log(made + 0.1)) / n_changes
        table[f"taken_{reach:.0f}"] = (
            readings.per_candidate(np.log((made + 0.1) / (tried + 1))) / n_changes
        )
    same = numbered(joined(analysis.keys[readings.original[chosen]], analysis.keys[chosen]))
    table["same_tried"] = np.bincount(same)[same].astype(float)
    table["same_odds"] = np.bincount(same, analysis.adapted.log_odds)[same] / table["same_tried"]
    table["n_rivals"] = np.bincount(place)[place].astype(float)
    return table
