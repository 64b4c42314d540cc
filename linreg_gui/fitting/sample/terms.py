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
        found: dict[int, list[int]] = {key: [] for key in self.features}
        for at, term in enumerate(self.expressions, self.intercept):
            for key in term.keys:
                found[key].append(at)
        return found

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
        own = {term: at for at, term in enumerate(self.expressions) if len(term.factors) == 1}
        complete: set[tuple[int, ...]] = {(at,) for at in own.values()}
        found = {}
        for at, term in sorted(enumerate(self.expressions), key=lambda entry: len(entry[1].factors)):
            places = tuple(own.get(factor, -1) for factor in term.factors)
            if len(places) > 1 and all(
                tuple(sorted(places[:n] + places[n + 1 :])) in complete for n in range(len(places))
            ):
                complete.add(tuple(sorted(places)))
                found[at] = places
        return dict(sorted(found.items()))

    def held(self, values: Values) -> Values:
        return {key: np.clip(own, *self.limits[key]) if key in self.limits else own for key, own in values.items()}

    def matrix(self, values: Values, rows: Rows | slice) -> Array | Indicators:
        """All of X. Where that would be large, the levels of a category stay codes."""
        width, height = len(self.expressions), len(next(iter(values.values()))[rows])
        columns: dict[int, dict[int, int]] = defaultdict(dict)
        for at, term in enumerate(self.expressions):
            if isinstance(term, Level):
                columns[term.key][term.place] = at
        columns = {key: own for key, own in columns.items() if len(own) > _FEW_LEVELS}
        if not columns or height * width < _SMALL_MATRIX or width >= height:
            return self.block(values, rows)
        dense = np.setdiff1d(np.arange(width), [at for own in columns.values() for at in own.values()])
        factors = [
            np.array([own.get(place, width) for place in range(len(self.features[key].levels))])[
                values[key][rows].astype(np.intp)
            ]
            for key, own in columns.items()
        ]
        rest = replace(self, expressions=tuple(self.expressions[at] for at in dense))
        return Indicators(rest.block(values, rows) if len(dense) else np.empty((height, 0)), dense, factors, width)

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
        # Without an intercept the first category has no reference: each level gets its own start.
        is_whole = origin is first and not spec.intercept
        own = (
            {first.key: [(place, name, False) for place, name, _ in levels[first.key]]}
            if first and is_whole
            else levels
        )
        for expression in origin.bound(own):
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
