"""An imprecise hidden Markov model: checked once, and laid out for the kernels."""

import numpy as np

from ocrfix.arrays import Floats, Ints
from ocrfix.errors import UsageError
from ocrfix.hmm.credal import CredalSet
from ocrfix.hmm.lattice import Lattice
from ocrfix.hmm.sequences import Sequences


class ImpreciseHMM:
    """A hidden Markov model whose local models are credal sets. Precise ones are a special case.

    Parameters
    ----------
    marginal : CredalSet, shape (n_states,)
    transition : CredalSet, shape (n_states, n_states)
        Entry ``[previous, state]``. A non-stationary one has a first axis of ``n_steps - 1``.
    emission : CredalSet, shape (n_states, n_symbols)
        A non-stationary one has a first axis of ``n_steps``.

    Notes
    -----
    A further axis in front gives each sequence of a batch a model of its own. As in numpy, an
    axis of length 1 is shared: ``(n_sequences, 1, n_states, n_states)`` is stationary.
    """

    def __init__(self, marginal: CredalSet, transition: CredalSet, emission: CredalSet) -> None:
        if not all(isinstance(part, CredalSet) for part in (marginal, transition, emission)):
            raise UsageError("each local model must be a CredalSet, such as CredalSet.precise(p)")
        self.marginal, self.transition, self.emission = marginal, transition, emission
        self.n_states = n_states = marginal.lower.shape[-1]
        self.n_symbols = emission.lower.shape[-1]
        self._marginal_axes = _leading_axes(marginal, "marginal", (n_states,), 1)
        self._transition_axes = _leading_axes(transition, "transition", (n_states, n_states), 2)
        self._emission_axes = _leading_axes(emission, "emission", (n_states, self.n_symbols), 2)

        log_marginal, log_transition = _log_bounds(marginal), _log_bounds(transition)
        self._tables = (
            self._rows(log_marginal, log_transition),
            self._rows(log_marginal, log_transition.swapaxes(-1, -2)),
            self._rows(_log_bounds(emission).swapaxes(-1, -2)),
            self._row_ratios(),
        )

    def lattice(self, observed: Sequences) -> Lattice:
        """Check observations against the model, and pair them with it for the kernels."""
        observed.check_range(self.n_symbols, "symbol")
        n_marginals = self._marginal_axes[0]
        transitions = _table_numbers(observed, "transition", self._transition_axes, first_step=1)
        transition_row = np.empty_like(observed.codes)
        transition_row[:] = n_marginals + self.n_states * transitions
        _check_batch(observed, "marginal", n_marginals)
        filled = np.flatnonzero(observed.lengths)
        transition_row[observed.offsets[filled]] = filled if n_marginals > 1 else 0
        emissions = _table_numbers(observed, "emission", self._emission_axes, first_step=0)
        emission_row = observed.codes + self.n_symbols * emissions
        return Lattice(*self._tables, transition_row, emission_row, observed.offsets)

    def _rows(self, *parts: Floats) -> Floats:
        rows = [part.reshape(3, -1, self.n_states) for part in parts]
        return np.ascontiguousarray(np.concatenate(rows, axis=1))

    def _row_ratios(self) -> Floats:
        parts, square = (self.marginal, self.transition), (self.n_states, self.n_states)
        if all(part.points is None for part in parts):
            return np.empty((0, *square))
        rows = [part.log_ratios().reshape(-1, *square) for part in parts]
        return np.ascontiguousarray(np.concatenate(rows))


def _leading_axes(part: CredalSet, name: str, last: tuple[int, ...], most: int) -> tuple[int, ...]:
    """Give the lengths of the sequence and step axes, 1 where they are absent."""
    shape = part.lower.shape
    leading = shape[: -len(last)]
    if shape[-len(last) :] != last or len(leading) > most:
        raise UsageError(
            f"the {name} model has the shape {shape}; expected {last}, after at most {most} axes"
        )
    return (1,) * (most - len(leading)) + leading


def _log_bounds(part: CredalSet) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log([part.lower, part.upper, part.centre])


def _check_batch(observed: Sequences, name: str, n_models: int) -> None:
    if n_models not in (1, len(observed)):
        raise UsageError(f"there are {n_models} {name} models for {len(observed)} sequences")


def _table_numbers(
    observed: Sequences, name: str, axes: tuple[int, ...], first_step: int
) -> Ints | int:
    """Say which matrix of a local model applies at each position."""
    n_models, n_tables = axes
    _check_batch(observed, name, n_models)
    numbers: Ints | int = 0
    if n_tables != 1:
        if (n_steps := observed.lengths.max(initial=0)) > n_tables + first_step:
            raise UsageError(
                f"the {name} model covers {n_tables + first_step} steps, "
                f"but a sequence has {n_steps}"
            )
        starts = observed.offsets[:-1].repeat(observed.lengths)
        numbers = np.arange(len(starts)) - starts - first_step
    if n_models != 1:
        numbers = numbers + n_tables * np.arange(n_models).repeat(observed.lengths)
    return numbers
