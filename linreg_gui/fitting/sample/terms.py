"""A Spec's terms, bound to the levels that its rows have: one for each column of X."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.limits import MOST_COLUMNS
from linreg_gui.data.units import PLAIN, Unit
from linreg_gui.model.indicators import Indicators
from linreg_gui.project.expressions.base import Expression, Values
from linreg_gui.project.expressions.column import Level, Variable
from linreg_gui.project.spec import Spec

TOO_MANY_TERMS = NoticeKind(
    "too_many_terms",
    Severity.REFUSAL,
    later("The model would have more than {limit} terms, which is the limit. Remove a product or a category."),
)


_FEW_LEVELS, _SMALL_MATRIX = 5, 2_000_000
MOST_TERMS = 10 * MOST_COLUMNS


@dataclass(frozen=True)
class Feature:
    """A column as the model knows it. A category's value is its place in `levels`."""

    key: int
    name: str
    kind: Kind
    unit: Unit = PLAIN
    levels: tuple[str, ...] = ()
    reference: int = 0

    @property
    def is_category(self) -> bool:
        return bool(self.levels)

    @property
    def meaning(self) -> Hashable:
        """What its values mean; another name or reference level doesn't change that."""
        return self.key, self.kind, self.unit, self.levels


@dataclass(frozen=True, eq=False)
class Terms:
    features: dict[int, Feature]
    expressions: tuple[Expression, ...]
    origins: tuple[Expression, ...]
    """For each expression, the Spec's term that it came from."""
    intercept: bool
    limits: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    """A searched model holds each of these columns within the range that it was fitted on."""

    @cached_property
    def of_column(self) -> dict[int, list[int]]:
        """For each feature, the coefficients of all terms that hold it."""
        coefficients: dict[int, list[int]] = {key: [] for key in self.features}
        for at, term in enumerate(self.expressions, self.intercept):
            for key in term.keys:
                coefficients[key].append(at)
        return coefficients

    @cached_property
    def without_reference(self) -> set[int]:
        counts = Counter(term.key for term in self.expressions if isinstance(term, Level))
        return {key for key, count in counts.items() if count == len(self.features[key].levels)}

    @property
    def unknowns(self) -> int:
        return len(self.expressions) + self.intercept

    @cached_property
    def column_names(self) -> dict[int, str]:
        return {key: feature.name for key, feature in self.features.items()}

    def of_coefficient(self, coefficient: int) -> Expression | None:
        return self.expressions[coefficient - self.intercept] if coefficient >= self.intercept else None

    def label(self, at: int) -> str:
        """The same in every language."""
        return self.expressions[at].text(self.column_names)

    @cached_property
    def products(self) -> dict[int, tuple[int, ...]]:
        """Each power or product whose lower terms are all there too, by the positions of its factors."""
        if all(len(term.factors) == 1 for term in self.expressions):
            return {}
        simple = {term: at for at, term in enumerate(self.expressions) if len(term.factors) == 1}
        complete: set[tuple[int, ...]] = {(at,) for at in simple.values()}
        products = {}
        for at, term in sorted(enumerate(self.expressions), key=lambda entry: len(entry[1].factors)):
            places = tuple(simple.get(factor, -1) for factor in term.factors)
            lower_terms = (tuple(sorted(places[:n] + places[n + 1 :])) for n in range(len(places)))
            if len(places) > 1 and complete.issuperset(lower_terms):
                complete.add(tuple(sorted(places)))
                products[at] = places
        return dict(sorted(products.items()))

    def held(self, values: Values) -> Values:
        return {
            key: np.clip(column, *self.limits[key]) if key in self.limits else column for key, column in values.items()
        }

    def matrix(self, values: Values, rows: Rows | slice) -> Array | Indicators:
        """All of X. Where that would be large, the levels of a category stay codes."""
        width, height = len(self.expressions), len(next(iter(values.values()))[rows])
        coded = self._columns_of_many_levels()
        if not coded or height * width < _SMALL_MATRIX or width >= height:
            return self.block(values, rows)
        factors = []
        for key, columns in coded.items():
            # The reference level has no column, and points beyond the last.
            of_levels = np.array([columns.get(level, width) for level in range(len(self.features[key].levels))])
            factors.append(of_levels[values[key][rows].astype(np.intp)])
        dense = np.setdiff1d(np.arange(width), [at for columns in coded.values() for at in columns.values()])
        rest = replace(self, expressions=tuple(self.expressions[at] for at in dense))
        return Indicators(rest.block(values, rows) if len(dense) else np.empty((height, 0)), dense, factors, width)

    def _columns_of_many_levels(self) -> dict[int, dict[int, int]]:
        """For each category that has many, the column of X of each level."""
        by_key: dict[int, dict[int, int]] = defaultdict(dict)
        for at, term in enumerate(self.expressions):
            if isinstance(term, Level):
                by_key[term.key][term.place] = at
        return {key: columns for key, columns in by_key.items() if len(columns) > _FEW_LEVELS}

    def block(self, values: Values, rows: Mask | Rows | slice = slice(None)) -> Array:
        """These rows of X, without its column of ones."""
        plain = [term.key for term in self.expressions if isinstance(term, Variable)]
        is_plain = isinstance(rows, slice) and len(plain) == len(self.expressions)
        if is_plain and (shared := _as_one_array([values[key][rows] for key in plain])) is not None:
            return shared
        x = np.empty((len(next(iter(values.values()))[rows]), len(self.expressions)), order="F")
        taken: dict[int, Array] = {}
        with np.errstate(all="ignore"):
            for at, term in enumerate(self.expressions):
                checkpoint()
                taken = {key: taken[key] if key in taken else values[key][rows] for key in term.keys}
                x[:, at] = term.evaluate(taken)
        return x


def bind(spec: Spec, features: dict[int, Feature]) -> Terms:
    levels = {
        key: [(place, name, place == feature.reference) for place, name in enumerate(feature.levels)]
        for key, feature in features.items()
        if feature.is_category
    }
    origins: dict[Expression, Expression] = {}
    first = next((term for term in spec.terms if isinstance(term, Variable) and term.key in levels), None)
    for origin in spec.terms:
        bound_to = levels
        if first and origin is first and not spec.intercept:
            # Without an intercept the first category has no reference: each level gets its own start.
            bound_to = {first.key: [(place, name, False) for place, name, _ in levels[first.key]]}
        for expression in origin.bound(bound_to):
            origins.setdefault(expression, origin)
            if len(origins) > MOST_TERMS:
                raise Refusal(TOO_MANY_TERMS(limit=MOST_TERMS))
    return Terms(features, tuple(origins), tuple(origins.values()), spec.intercept)


def _as_one_array(columns: list[Array]) -> Array | None:
    """A view of columns that lie evenly spaced in one array, as those of a large file do."""
    first = columns[0]
    if len(columns) < 2 or first.base is None or any(c.base is not first.base or c.strides != (8,) for c in columns):
        return None
    gaps = set(np.diff([column.ctypes.data for column in columns]).tolist())
    if len(gaps) > 1 or min(gaps) < first.nbytes:
        return None
    return np.lib.stride_tricks.as_strided(first, (len(first), len(columns)), (8, gaps.pop()), writeable=False)
