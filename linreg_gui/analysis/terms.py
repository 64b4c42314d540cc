"""The terms of a model, and how a row's values become its row of X."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

import numpy as np

from linreg_gui.analysis.choices import Choices, Feature
from linreg_gui.i18n import language, tr
from linreg_gui.model.design import Array
from linreg_gui.progress import checkpoint

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Input:
    """A feature column as the model knows it. A category's value is its place in `levels`."""

    key: int
    name: str
    kind: str
    """`number`, `date` or `category`."""
    unit: str = ""
    levels: tuple[str, ...] = ()
    reference: int = 0


@dataclass(frozen=True)
class Factor:
    input: Input
    log: bool = False
    level: int | None = None

    def values(self, given: Array) -> Array:
        if self.level is not None:
            return (given == self.level).astype(float)
        return np.log(given) if self.log else given

    @property
    def label(self) -> str:
        if self.level is not None:
            return f"{self.input.name} = {self.input.levels[self.level]}"
        return f"ln({self.input.name})" if self.log else self.input.name


@dataclass(frozen=True)
class Term:
    """The product of its factors; a power repeats one."""

    factors: tuple[Factor, ...]

    @property
    def keys(self) -> set[int]:
        return {factor.input.key for factor in self.factors}

    @property
    def power(self) -> int:
        return len(self.factors) if len(self.keys) == 1 else 1

    @property
    def is_product(self) -> bool:
        return len(self.keys) > 1

    @property
    def name(self) -> str:
        first = self.factors[0]
        if self.is_product:
            return " × ".join(factor.label for factor in self.factors)
        if first.level is not None:
            return tr(
                "{level} (vs {reference})", level=first.label, reference=first.input.levels[first.input.reference]
            )
        return first.label + (str(self.power).translate(_SUPERSCRIPTS) if self.power > 1 else "")

    @property
    def symbol(self) -> str:
        """As it stands in an equation, where a level in brackets is 1 if it applies and 0 if not."""
        if self.power > 1:
            return self.name
        return " × ".join(factor.label if factor.level is None else f"[{factor.label}]" for factor in self.factors)


@dataclass(frozen=True, eq=False)
class Terms:
    inputs: tuple[Input, ...]
    terms: tuple[Term, ...]
    intercept: bool
    _names: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def products(self) -> dict[int, tuple[int, ...]]:
        """Each power or product, by the positions of its factors' own terms."""
        if all(len(term.factors) == 1 for term in self.terms):
            return {}
        own = {term.factors[0]: at for at, term in enumerate(self.terms) if len(term.factors) == 1}
        compound = ((at, term) for at, term in enumerate(self.terms) if len(term.factors) > 1)
        return {at: tuple(own[factor] for factor in term.factors) for at, term in compound}

    @property
    def names(self) -> list[str]:
        """One for each coefficient."""
        if language() not in self._names:
            self._names[language()] = [tr("(intercept)")] * self.intercept + [term.name for term in self.terms]
        return self._names[language()]

    def name(self, coefficient: int) -> str:
        term = self.of_coefficient(coefficient)
        return term.name if term else tr("(intercept)")

    def of_coefficient(self, coefficient: int) -> Term | None:
        return self.terms[coefficient - self.intercept] if coefficient >= self.intercept else None

    def matrix(self, values: Mapping[int, Array], rows: np.ndarray | slice = slice(None)) -> Array:
        if isinstance(rows, slice) and all(term.factors == (Factor(term.factors[0].input),) for term in self.terms):
            shared = _as_one_array([values[term.factors[0].input.key][rows] for term in self.terms])
            if shared is not None:
                return shared
        x = np.empty((len(next(iter(values.values()))[rows]), len(self.terms)), order="F")
        with np.errstate(all="ignore"):
            for at, term in enumerate(self.terms):
                checkpoint()
                if at in self.products:
                    x[:, at] = x[:, self.products[at]].prod(axis=1)
                else:
                    x[:, at] = term.factors[0].values(values[term.factors[0].input.key][rows])
        return x


def _as_one_array(columns: list[Array]) -> Array | None:
    """A view of columns that lie evenly spaced in one array, as those of a large file do."""
    first = columns[0]
    if len(columns) < 2 or first.base is None or any(c.base is not first.base or c.strides != (8,) for c in columns):
        return None
    gaps = set(np.diff([column.ctypes.data for column in columns]).tolist())
    if len(gaps) > 1 or min(gaps) < first.nbytes:
        return None
    return np.lib.stride_tricks.as_strided(first, (len(first), len(columns)), (8, gaps.pop()), writeable=False)


def make_terms(inputs: Sequence[Input], choices: Choices) -> Terms:
    """In the order of the features, powers ascending, then the products."""
    terms = []
    for given, feature in zip(inputs, choices.features, strict=True):
        terms += _own_terms(given, feature)
    by_key = {given.key: given for given in inputs}
    for pair in choices.products:
        terms += [Term(factors) for factors in product(*(plain_factors(by_key[key]) for key in pair))]
    return Terms(tuple(inputs), tuple(terms), choices.intercept)


def plain_factors(given: Input) -> list[Factor]:
    if given.kind != "category":
        return [Factor(given)]
    return [Factor(given, level=level) for level in range(len(given.levels)) if level != given.reference]


def _own_terms(given: Input, feature: Feature) -> list[Term]:
    if given.kind == "category":
        return [Term((factor,)) for factor in plain_factors(given)]
    powers = [Term((Factor(given),) * power) for power in range(1, feature.degree + 1)]
    return [*powers, Term((Factor(given, log=True),))] if feature.log else powers


def without_term(choices: Choices, term: Term) -> Choices:
    """The choices less a term. A level takes its whole column along, and a power the higher powers."""
    first = term.factors[0]
    feature = choices.feature(first.input.key)
    if term.is_product:
        return choices.without_product((first.input.key, term.factors[1].input.key))
    if feature is None or first.level is not None:
        return choices.without(term.keys)
    reduced = replace(feature, log=False) if first.log else replace(feature, degree=term.power - 1)
    if not (reduced.degree or reduced.log):
        return choices.without(term.keys)
    return replace(choices, features=tuple(reduced if other is feature else other for other in choices.features))


def lost_with(terms: Terms, dropped: Term) -> list[Term]:
    """Every term that `without_term` takes away."""
    first, keys = dropped.factors[0], dropped.keys

    def is_lost(term: Term) -> bool:
        if dropped.is_product or first.log:
            return term.keys == keys and (dropped.is_product or term == dropped)
        return keys <= term.keys and not term.factors[0].log and term.power >= dropped.power

    return list(filter(is_lost, terms.terms))


def whole_names(terms: Sequence[Term]) -> list[str]:
    """The levels of a column, and of a product, go by one name."""
    by_columns = (" × ".join(factor.input.name for factor in term.factors) for term in terms)
    names = (
        whole if term.is_product or term.factors[0].level is not None else term.name
        for term, whole in zip(terms, by_columns, strict=True)
    )
    return list(dict.fromkeys(names))
