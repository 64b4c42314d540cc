"""From the average row's prediction to one row's, a column at a time.

The average row has each term at its mean over the fitted rows. On the scale of the fit, a column's part is its Shapley
value: what it adds, averaged over all orders of the columns. That is worked out term by term, since a term has few
columns. A curved link then stretches all parts by one factor, so they add up in the target's units too.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.differences import link_slope, predicted_at
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import SHIFT, fed_features
from linreg_gui.project.expressions.base import Expression, Values

# Over a shorter stretch of η, the link's chord would be lost in rounding, and its slope stands in.
_SHORTEST_CHORD = 1e-7

_WeightedTerms = Sequence[tuple[float, Expression]]


@dataclass(frozen=True, eq=False)
class Parts:
    """In the target's units. The start, the columns' parts and `to_limit` add up to the end."""

    start: float
    of_columns: dict[int, float]
    to_limit: float
    """What holding a straight line above zero, or below 100%, adds."""
    end: float
    undetermined: list[int]
    """The columns whose parts equally good answers would give differently."""


def parts_of_prediction(fitted: Fitted, row: Values) -> Parts:
    """`row` has one value of each feature, and the model must be able to take them."""
    sample, columns = fitted.sample, _columns_of_features(fitted.sample)
    average, of_columns = _parts_of_eta(fitted, sample.terms.held(row), columns)
    if SHIFT in row:
        of_columns[columns[fed_features(sample)[0]]] += float(row[SHIFT][0])
    eta = np.array([average, average + math.fsum(of_columns.values())])
    start, end = predicted_at(fitted, eta).tolist()
    to_limit = 0.0
    if sample.family.fits_target_units:
        to_limit = float((end - eta[1]) - (start - eta[0]))
    else:
        is_short = abs(eta[1] - eta[0]) < _SHORTEST_CHORD
        stretch = float(link_slope(fitted, eta).mean() if is_short else (end - start) / (eta[1] - eta[0]))
        of_columns = {key: stretch * part for key, part in of_columns.items()}
    determined = fitted.determined
    undetermined = (columns[key] for key, places in sample.terms.of_column.items() if not determined[places].all())
    return Parts(start, of_columns, to_limit, end, list(dict.fromkeys(undetermined)))


def _columns_of_features(sample: Sample) -> dict[int, int]:
    """Each feature is its own column, but numbers that are computed from one input, as x and x*x, are that input's."""
    sources = {}
    for key, feature in sample.terms.features.items():
        behind = sample.inputs.behind[key]
        if len(behind) == 1 and not feature.is_category:
            (sources[key],) = behind
    counts = Counter(sources.values())
    shared = {key: source for key, source in sources.items() if counts[source] > 1}
    return {key: shared.get(key, key) for key in sample.terms.features}


def _parts_of_eta(fitted: Fitted, row: Values, columns: Mapping[int, int]) -> tuple[float, dict[int, float]]:
    """The average row's η, and what each column adds to it."""
    recipe, average = fitted.recipe, 0.0
    by_columns: dict[frozenset[int], list[tuple[float, Expression]]] = defaultdict(list)
    for weight, term in zip(recipe.weights.tolist(), recipe.terms, strict=True):
        if term is None:
            average += weight
        elif weight:
            by_columns[frozenset(columns[key] for key in term.keys)].append((weight, term))
    parts = dict.fromkeys(columns.values(), 0.0)
    for players, terms in by_columns.items():
        means = {}
        for size in range(len(players) + 1):
            for known in map(frozenset, combinations(players, size)):
                fixed = {key: row[key] for _, term in terms for key in term.keys if columns[key] in known}
                means[known] = _mean_of(fitted.sample, terms, fixed)
        average += means[frozenset()]
        for player in players:
            parts[player] += _shapley_value(player, len(players), means)
    return average, parts


def _shapley_value(player: int, players: int, worth: Mapping[frozenset[int], float]) -> float:
    return math.fsum(
        (worth[others | {player}] - worth[others]) / (players * math.comb(players - 1, len(others)))
        for others in worth
        if player not in others
    )


def _mean_of(sample: Sample, terms: _WeightedTerms, fixed: Values) -> float:
    """Of the terms' sum over the fitted rows, with some features the same in all of them."""
    free = {key for _, term in terms for key in term.keys} - fixed.keys()
    values = {key: sample.feature_values(key) for key in free}
    weights = sample.weights if free else None
    if len(free) == 1 and sample.terms.features[key := min(free)].is_category:
        # Each level once, with its share of the rows, spares a pass over the rows for each level.
        weights = np.bincount(values[key].astype(np.intp), weights).astype(float)
        values[key] = np.arange(float(len(weights)))
    values |= fixed
    total: Array | float = 0.0
    for weight, term in terms:
        checkpoint()
        total = total + weight * term.evaluate(values)
    return float(np.average(total, weights=weights))
