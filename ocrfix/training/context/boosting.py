"""Fit boosted trees with LightGBM, and keep them as plain arrays."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ocrfix.model.context.forest import DEPTH, N_LEAVES, SPLIT, Forest
from ocrfix.model.context.tally import Floats

SETTINGS: dict[str, Any] = {
    "objective": "cross_entropy",
    "max_depth": DEPTH,
    "num_leaves": 40,
    "learning_rate": 0.09,
    "min_data_in_leaf": 30,
    "lambda_l2": 10.0,
    "feature_fraction": 0.2,
    "max_bin": 63,
    "use_missing": False,
    # One thread gives the same trees on every machine.
    "num_threads": 1,
    "force_col_wise": True,
    "verbosity": -1,
}
TREES = {"choice": 200, "doubt": 50}


def boost(
    tables: Sequence[Mapping[str, Floats]], starts: Sequence[Floats], labels: Sequence[Floats], kind: str, weights=None
) -> Forest:
    """Trees that correct the log odds in ``starts``; each argument has one part per document."""
    import lightgbm

    names = tuple(tables[0])
    rows = np.empty((sum(map(len, labels)), len(names)), np.float32, order="F")
    for k, name in enumerate(names):
        rows[:, k] = np.concatenate([table[name] for table in tables])
    data = lightgbm.Dataset(rows, np.concatenate(labels), weight=weights, init_score=np.concatenate(starts))
    booster = lightgbm.train(SETTINGS | {"bin_construct_sample_cnt": 30000}, data, TREES[kind])
    global LAST
    LAST = dict(zip(names, booster.feature_importance("gain")))
    IMP.setdefault(kind, []).append(LAST)
    trees = booster.dump_model()["tree_info"]
    forest = Forest(names, np.zeros((len(trees), N_LEAVES), SPLIT), np.zeros((len(trees), N_LEAVES), np.float32))
    for k, tree in enumerate(trees):
        _lay_out(tree["tree_structure"], forest, k, 1)
    return forest
IMP = {}


def _lay_out(node: dict[str, Any], forest: Forest, tree: int, place: int) -> None:
    """Copy a subtree. A leaf above the last level is repeated on both sides of a dummy split."""
    if place >= N_LEAVES:
        forest.leaves[tree, place - N_LEAVES] = node["leaf_value"]
        return
    if "split_feature" in node:
        forest.splits[tree, place] = node["split_feature"], node["threshold"]
    _lay_out(node.get("left_child", node), forest, tree, 2 * place)
    _lay_out(node.get("right_child", node), forest, tree, 2 * place + 1)
