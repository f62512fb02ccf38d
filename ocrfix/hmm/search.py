"""Two walks of the tree of prefixes, without recursion: in lexicographic order, and best first.

Each returns at most `limit` paths of one non-empty sequence, their scores, and whether that is all.
"""

import heapq
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Bools, Floats, Ints
from ocrfix.hmm.lattice import CENTRE, TOLERANCE, Lattice
from ocrfix.hmm.tree import EXCESS, Tree, open_node, plant, score_paths
from ocrfix.jit import bare_kernel, kernel

NODES_PER_STEP = 8
PARENT, STATE = 0, 1


@kernel
def _budget(patience: int, n_steps: int, n_found: int) -> int:
    """Give the number of nodes after which a search gives up. Each path found earns more."""
    return patience + NODES_PER_STEP * n_steps * (n_found + 1)


@kernel
def _with_room(array: NDArray[Any], index: int) -> NDArray[Any]:
    """Double the first axis if it ends before `index`."""
    if index < len(array):
        return array
    larger = np.empty((2 * len(array), *array.shape[1:]), array.dtype)
    source, target = array.reshape(array.size), larger.reshape(larger.size)
    for i in range(len(source)):
        target[i] = source[i]
    return larger


@kernel
def depth_first(
    lattice: Lattice, criterion: int, start: int, stop: int, limit: int, patience: int
) -> tuple[Ints, Floats, bool]:
    """List paths in lexicographic order (algorithm 4.3), keeping one node for each step."""
    tree = plant(lattice, criterion, start, stop)
    n_steps, n_states = stop - start, len(tree.scratch)
    nodes = np.empty((n_steps, 2, n_states))
    path, paths = np.empty(n_steps, np.int64), np.empty((4, n_steps), np.int64)
    step = n_found = n_nodes = 0
    open_node(lattice, tree, step, nodes[0], step, step, nodes[0])
    path[0] = -1
    while step >= 0 and n_nodes <= _budget(patience, n_steps, n_found):
        state = path[step] + 1
        while state < n_states and nodes[step, EXCESS, state] > TOLERANCE:
            state += 1
        path[step] = state
        if state == n_states:
            step -= 1
        elif step + 1 < n_steps:
            row = lattice.transition_row[start + step] + (path[step - 1] if step else 0)
            step += 1
            n_nodes += 1
            open_node(lattice, tree, step, nodes[step - 1], row, state, nodes[step])
            path[step] = -1
        elif n_found == limit:
            break
        else:
            paths = _with_room(paths, n_found)
            for k in range(n_steps):
                paths[n_found, k] = path[k]
            n_found += 1
    return paths[:n_found], score_paths(lattice, start, paths[:n_found]), step < 0


@kernel
def best_first(
    lattice: Lattice, criterion: int, start: int, stop: int, limit: int, patience: int
) -> tuple[Ints, Floats, bool]:
    """List paths by their probability under the centre: A* guided by the exact best suffixes.

    The queue holds each node's best unvisited child. It is ordered by regret, the loss against
    the best path, which stays exactly the same along a best suffix; ties go to the deeper node.
    """
    tree = plant(lattice, criterion, start, stop)
    n_steps = stop - start
    nodes = np.empty((4 * n_steps, 2, len(tree.scratch)))
    links = np.zeros((4 * n_steps, 2), np.int64)
    paths = np.empty((4, n_steps), np.int64)
    root = n_found = n_nodes = 0
    open_node(lattice, tree, root, nodes[root], root, root, nodes[root])
    queue = [(0.0, root, root, root, 0.0)][:0]  # Empty, but typed.
    child, loss = _best_child(lattice, tree, root, root, nodes, root)
    if child >= 0:
        queue.append((loss, root, root, child, 0.0))
    while len(queue) and n_nodes <= _budget(patience, n_steps, n_found):
        regret, negated_step, node, state, node_regret = heapq.heappop(queue)
        step, previous = -negated_step, links[node, STATE]
        if step + 1 < n_steps:
            n_nodes += 1
            if n_nodes == len(links):
                nodes, links = _with_room(nodes, n_nodes), _with_room(links, n_nodes)
            links[n_nodes, PARENT], links[n_nodes, STATE] = node, state
            row = lattice.transition_row[start + step] + previous
            open_node(lattice, tree, step + 1, nodes[node], row, state, nodes[n_nodes])
            child, loss = _best_child(lattice, tree, step + 1, state, nodes, n_nodes)
            if child >= 0:
                heapq.heappush(queue, (regret + loss, -step - 1, n_nodes, child, regret))
        elif n_found == limit:
            return paths[:n_found], score_paths(lattice, start, paths[:n_found]), False
        else:
            paths = _with_room(paths, n_found)
            paths[n_found, step], ancestor = state, node
            for k in range(step - 1, -1, -1):
                paths[n_found, k], ancestor = links[ancestor, STATE], links[ancestor, PARENT]
            n_found += 1
        nodes[node, EXCESS, state] = np.inf
        child, loss = _best_child(lattice, tree, step, previous, nodes, node)
        if child >= 0:
            heapq.heappush(queue, (node_regret + loss, -step, node, child, node_regret))
    return paths[:n_found], score_paths(lattice, start, paths[:n_found]), len(queue) == 0


@bare_kernel
def _best_child(
    lattice: Lattice, tree: Tree, step: int, previous: int, nodes: Floats, node: int
) -> tuple[int, float]:
    """Give a node's best child that is not yet visited, or -1, and its loss against the best."""
    row, suffixes = lattice.transition_row[tree.start + step] + previous, tree.suffixes
    choice, best, top = -1, -np.inf, -np.inf
    for state in range(nodes.shape[2]):
        score = lattice.transition[CENTRE, row, state] + suffixes[CENTRE, step, state]
        top = max(top, score)
        if score > best and nodes[node, EXCESS, state] <= TOLERANCE:
            choice, best = state, score
    return choice, top - best


@kernel
def best_first_of_each(
    lattice: Lattice, criterion: int, limit: int, patience: int, counts: Ints, complete: Bools
) -> tuple[Ints, Floats]:
    """`best_first` for a batch without empty sequences: all paths end to end, and their scores."""
    states, scores = np.empty(64, np.int64), np.empty(64)
    n_states = n_paths = 0
    for i in range(len(counts)):
        start, stop = lattice.offsets[i], lattice.offsets[i + 1]
        paths, own, complete[i] = best_first(lattice, criterion, start, stop, limit, patience)
        counts[i] = len(own)
        for k in range(len(own)):
            scores = _with_room(scores, n_paths)
            scores[n_paths] = own[k]
            n_paths += 1
            while n_states + stop - start > len(states):
                states = _with_room(states, len(states))
            for step in range(stop - start):
                states[n_states + step] = paths[k, step]
            n_states += stop - start
    return states[:n_states], scores[:n_paths]
