"""One model as the user asked for it: what to predict, and from which terms."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles import places
from linreg_gui.data.roles.choices import SOLE_ROLES, chosen_role
from linreg_gui.data.table import Column, Table
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.power import HIGHEST_DEGREE, power
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.families import usual_family


@dataclass(frozen=True)
class Categories:
    """How a column is taken as categories."""

    key: int
    forced: bool = False
    """Although it holds numbers or dates."""
    reference: str | None = None
    """None is the first level in sorted order."""


@dataclass(frozen=True)
class SetAside:
    """A term of the column that has become the target, and where it stood."""

    place: int
    term: Expression


class ErrorKind(StrEnum):
    AUTO = auto()
    CLASSICAL = auto()
    HC3 = auto()
    CLUSTER = auto()
    TIME = auto()
    CHANGES = auto()


class RowsAre(StrEnum):
    """What the user has said of the rows, where no column says it."""

    SEPARATE = "separate"
    IN_ORDER = "in-order"


class WeightKind(StrEnum):
    RELIABILITY = auto()
    COUNTS = auto()
    SURVEY = auto()


@dataclass(frozen=True)
class Weights:
    key: int
    kind: WeightKind


class SearchKind(StrEnum):
    SELECT = auto()
    IMPROVE = auto()


@dataclass(frozen=True)
class Search:
    """How the terms were found, so that the whole search can be validated again after the data change."""

    kind: SearchKind
    start: tuple[Expression, ...]
    family: str = LINEAR.name


@dataclass(frozen=True)
class Spec:
    target: int | None = None
    terms: tuple[Expression, ...] = ()
    intercept: bool = True
    categories: tuple[Categories, ...] = ()
    automatic: bool = False
    """Picked again after each edit, as long as the user of a new table has not chosen."""
    set_aside: tuple[SetAside, ...] = ()
    errors: ErrorKind = ErrorKind.AUTO
    cluster: int | None = None
    time: int | None = None
    """A group and a time column for this model alone, as projects had before columns had roles. They come before the
    table's: ask `named_column` and `time_column`.
    """
    filter: Expression | None = None
    family: str = LINEAR.name
    """The one that was asked for. `Sample.family` is the one in use."""
    weights: Weights | None = None
    by: int | None = None
    """The column for whose groups the model is fitted as well."""
    penalty: Penalty | None = None
    search: Search | None = None
    rows_are: RowsAre | None = None
    """None leaves it to the data. A group column that the user has named comes before it."""

    @property
    def says_rows_are_in_order(self) -> bool:
        return self.rows_are == RowsAre.IN_ORDER or self.errors in (ErrorKind.TIME, ErrorKind.CHANGES)

    @property
    def is_lasso(self) -> bool:
        return self.penalty is not None and self.penalty.kind == PenaltyKind.LASSO

    @property
    def has_tests(self) -> bool:
        """The p-values of a model that was chosen or shrunk by the same data would be wrong."""
        return self.penalty is None and self.search is None

    @property
    def before_search(self) -> "Spec":
        if self.search is None:
            return self
        return replace(self, terms=self.search.start, family=self.search.family, search=None)

    @property
    def other_keys(self) -> list[int]:
        """The columns that it names for anything but its terms and its target."""
        keys = [key for key in (self.cluster, self.time, self.by) if key is not None]
        if self.weights:
            keys.append(self.weights.key)
        if self.filter:
            keys += self.filter.keys
        return keys

    def supporting_keys(self, table: Table) -> list[int]:
        """Its `other_keys`, with the columns that the user has made the table's group and time."""
        named = (self.named_column(table, role) for role in SOLE_ROLES)
        return list(dict.fromkeys([*(column.key for column in named if column), *self.other_keys]))

    def named_column(self, table: Table, role: Role) -> Column | None:
        """The group or time column, if the user has named one."""
        key = self.cluster if role == Role.GROUP else self.time
        return places.named_column(table, role) if key is None else table.column(key)

    def time_column(self, table: Table) -> Column | None:
        return places.time_column(table) if self.time is None else table.column(self.time)

    def role_given_to(self, column: Column) -> Role | None:
        """By the user."""
        if column.key == self.cluster:
            return Role.GROUP
        return Role.TIME if column.key == self.time else chosen_role(column)

    @cached_property
    def features(self) -> dict[int, list[Expression]]:
        """Each column that the terms use, with the terms that use it alone."""
        features: dict[int, list[Expression]] = {}
        for term in self.terms:
            keys = term.keys
            for key in keys:
                features.setdefault(key, [])
            if len(keys) == 1:
                features[keys[0]].append(term)
        return features

    @property
    def keys(self) -> list[int]:
        """Every column in use, the target last."""
        return [*self.features, *([] if self.target is None else [self.target])]

    def degree(self, key: int) -> int:
        """The highest power of the column itself; 0 if it enters only in some other way, or not at all."""
        return max((len(t.factors) for t in self.features.get(key, ()) if t.factors[0] == Variable(key)), default=0)

    def categories_of(self, key: int) -> Categories:
        return next((chosen for chosen in self.categories if chosen.key == key), None) or Categories(key)

    def is_category(self, column: Column) -> bool:
        return column.kind == Kind.TEXT or any(chosen.forced and chosen.key == column.key for chosen in self.categories)

    def with_target(self, table: Table, key: int) -> "Spec":
        """The column that was the target gets back the terms that it had as a feature."""
        if key == self.target:
            return self
        if self.search:
            return self.before_search.with_target(table, key)
        terms = list(self.terms)
        for aside in self.set_aside:
            terms.insert(aside.place, aside.term)
        set_aside = tuple(SetAside(place, term) for place, term in enumerate(terms) if key in term.keys)
        return replace(
            self,
            target=key,
            terms=tuple(term for term in terms if key not in term.keys),
            set_aside=set_aside,
            family=usual_family(table, table.column(key)),
        )

    def with_family(self, name: str) -> "Spec":
        """A search that is repeated starts from it, too."""
        if name == self.family:
            return self
        return replace(self, family=name, search=self.search and replace(self.search, family=name))

    def with_terms(self, table: Table, *added: Expression) -> "Spec":
        """With what they need, too. Each column's own terms come in the table's order, and the products last."""
        terms = dict.fromkeys(self.terms)
        for term in (needed for wanted in added for needed in _with_needs(wanted)):
            if not (isinstance(term, Product) and Product(term.parts[::-1]) in terms):
                terms[term] = None

        def place(term: Expression) -> tuple[float, float]:
            if len(term.keys) > 1:
                return math.inf, 0
            degree = len(term.factors) if isinstance(term.factors[0], Variable) else math.inf
            return table.positions[term.keys[0]], degree

        return replace(self, terms=tuple(sorted(terms, key=place))).suited_to(table)

    def without_terms(self, *dropped: Expression) -> "Spec":
        """And without the terms that need them."""
        gone = set(dropped)
        return replace(self, terms=_standing([term for term in self.terms if term not in gone]))

    def without_columns(self, keys: set[int]) -> "Spec":
        return replace(self, terms=tuple(term for term in self.terms if keys.isdisjoint(term.keys)))

    def with_degree(self, table: Table, key: int, degree: int) -> "Spec":
        higher = [power(Variable(key), degree + 1)] if degree < HIGHEST_DEGREE else []
        wanted = [power(Variable(key), degree)] if degree > 0 else []
        return self.without_terms(*higher).with_terms(table, *wanted)

    def with_categories(self, table: Table, chosen: Categories) -> "Spec":
        """Levels have no powers or logarithms."""
        spec = self.with_terms(table, Variable(chosen.key))
        spec = spec.without_terms(
            *(term for term in spec.features.get(chosen.key, ()) if not isinstance(term, Variable))
        )
        others = tuple(other for other in self.categories if other.key != chosen.key)
        return replace(spec, categories=others if chosen == Categories(chosen.key) else (*others, chosen))

    def suited_to(self, table: Table) -> "Spec":
        """Without what refers to columns that are gone."""
        present = table.positions.keys()
        usable, search = present - {self.target}, self.search
        if search:
            search = replace(search, start=tuple(term for term in search.start if usable.issuperset(term.keys)))
        return replace(
            self,
            target=self.target if self.target in present else None,
            terms=_standing([term for term in self.terms if usable.issuperset(term.keys)]),
            categories=tuple(chosen for chosen in self.categories if chosen.key in present),
            set_aside=tuple(aside for aside in self.set_aside if present >= set(aside.term.keys)),
            cluster=self.cluster if self.cluster in present else None,
            time=self.time if self.time in present else None,
            by=self.by if self.by in usable else None,
            filter=self.filter if self.filter and present >= set(self.filter.keys) else None,
            weights=self.weights if self.weights and self.weights.key in present else None,
            search=search,
        )


def _with_needs(term: Expression) -> list[Expression]:
    return [*(needed for need in term.needs for needed in _with_needs(need)), term]


def _standing(terms: list[Expression]) -> tuple[Expression, ...]:
    """Those whose needs are all there."""
    if not any(term.needs for term in terms):
        return tuple(terms)
    present = set(terms)
    return tuple(term for term in terms if present.issuperset(_with_needs(term)))
