"""Fit boosted trees with LightGBM, and keep them as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.model.features import Features
from ocrfix.model.forest import DEPTH, N_LEAVES, SPLIT, Forest

SETTINGS: dict[str, Any] = {
    "objective": "cross_entropy",
    "max_depth": DEPTH,
    "num_leaves": 40,
    "min_data_in_leaf": 30,
    "lambda_l2": 10.0,
    "feature_fraction": 0.2,
    "max_bin": 63,
    "bin_construct_sample_cnt": 30_000,
    "use_missing": False,
    # One thread gives the same trees on every machine.
    "num_threads": 1,
    "force_col_wise": True,
    "verbosity": -1,
}


@dataclass(frozen=True)
class Examples:
    """Rows of one document: the log odds to correct, the right answer and what rides on it."""

    features: Features
    start: Floats
    label: Floats
    weight: Floats


def boost(parts: Sequence[Examples], n_trees: int, learning_rate: float) -> Forest:
    import lightgbm

    data = lightgbm.Dataset(
        np.concatenate([part.features.rows for part in parts]),
        np.concatenate([part.label for part in parts]),
        weight=np.concatenate([part.weight for part in parts]),
        init_score=np.concatenate([part.start for part in parts]),
    )
    settings = SETTINGS | {"learning_rate": learning_rate}
    trees = lightgbm.train(settings, data, n_trees).dump_model()["tree_info"]
    shape = len(trees), N_LEAVES
    forest = Forest(parts[0].features.names, np.zeros(shape, SPLIT), np.zeros(shape, np.float32))
    for k, tree in enumerate(trees):
        _lay_out(tree["tree_structure"], forest, k, 1)
    return forest


def _lay_out(node: dict[str, Any], forest: Forest, tree: int, place: int) -> None:
    """Copy a subtree. A leaf above the last level is repeated on both sides of a dummy split."""
    if place >= N_LEAVES:
        forest.leaves[tree, place - N_LEAVES] = node["leaf_value"]
        return
    if "split_feature" in node:
        threshold = np.float32(node["threshold"])
        if float(threshold) > node["threshold"]:  # Rounded up, it would send itself the other way.
            threshold = np.nextafter(threshold, np.float32(-np.inf))
        forest.splits[tree, place] = node["split_feature"], threshold
    _lay_out(node.get("left_child", node), forest, tree, 2 * place)
    _lay_out(node.get("right_child", node), forest, tree, 2 * place + 1)
