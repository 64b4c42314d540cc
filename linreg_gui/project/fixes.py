"""The fixes that concern a model."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Any

from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.notices import Fix, RunCommand
from linreg_gui.base.phrases import later
from linreg_gui.data.names import distinct_names
from linreg_gui.data.short_names import ON_A_BUTTON, ShortNames
from linreg_gui.data.table import Table
from linreg_gui.model.families.log import LOG
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.families.poisson import POISSON
from linreg_gui.model.run import SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.expressions.base import Expression, Transform
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.power import Power
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.formulas.columns import with_formula
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.project import Project
from linreg_gui.project.spec import Categories, Spec

_MOST_NAMED = 3


class SpecEdit(Fix):
    """A fix that is one undoable change of the active model."""

    @abstractmethod
    def edited(self, spec: Spec, table: Table) -> Spec: ...


@dataclass(frozen=True)
class DropTerms(SpecEdit):
    terms: tuple[Expression, ...]
    names: tuple[str, ...]
    """Of the terms and of all that go with them."""

    @property
    def label(self) -> str:
        if len(self.terms) > _MOST_NAMED:
            return trn("Drop {count} term", "Drop {count} terms", len(self.names))
        return tr("Drop {term}", term=self.names)

    def edited(self, spec: Spec, table: Table) -> Spec:
        return spec.without_terms(*self.terms)


@dataclass(frozen=True)
class RemoveTransform(SpecEdit):
    term: Transform

    @property
    def label(self) -> str:
        return tr("Use the column as it is")

    def edited(self, spec: Spec, table: Table) -> Spec:
        return spec.without_terms(self.term).with_terms(table, self.term.argument)


@dataclass(frozen=True)
class ReplaceTransform(SpecEdit):
    """In its powers and products, too."""

    term: Transform
    by: Transform
    name: str

    @property
    def label(self) -> str:
        return tr("Use {term}", term=self.name)

    def edited(self, spec: Spec, table: Table) -> Spec:
        return replace(spec, terms=tuple(dict.fromkeys(map(self._replaced, spec.terms))))

    def _replaced(self, term: Expression) -> Expression:
        if isinstance(term, Product):
            return replace(term, parts=tuple(map(self._replaced, term.parts)))
        if isinstance(term, Power):
            return replace(term, argument=self._replaced(term.argument))
        return self.by if term == self.term else term


@dataclass(frozen=True)
class Rerun(Fix):
    settings: SolverSettings
    words: str

    @property
    def label(self) -> str:
        return tr(self.words)


@dataclass(frozen=True)
class ShowRun(Rerun):
    """And go to the plots that show it."""


UNSCALED_ANSWER = Rerun(SolverSettings(scaling=ScalingKind.NONE), later("Show the unscaled one (pinv)"))


@dataclass(frozen=True)
class AddTerm(SpecEdit):
    term: Expression
    words: str

    @property
    def label(self) -> str:
        return self.words

    def edited(self, spec: Spec, table: Table) -> Spec:
        return spec.with_terms(table, self.term)


@dataclass(frozen=True)
class DropColumn(SpecEdit):
    key: int
    name: str

    @property
    def label(self) -> str:
        return tr("Drop {term}", term=self.name)

    def edited(self, spec: Spec, table: Table) -> Spec:
        return spec.without_columns({self.key})


@dataclass(frozen=True)
class AsCategories(SpecEdit):
    key: int
    name: str = ""
    """For a button whose message doesn't name the column."""

    @property
    def label(self) -> str:
        if self.name:
            return tr("Treat {name} as categories", name=self.name)
        return tr("Treat as categories")

    def edited(self, spec: Spec, table: Table) -> Spec:
        return spec.with_categories(table, Categories(self.key, forced=True))


@dataclass(frozen=True)
class PredictAnswer(SpecEdit):
    """Which level of a yes/no target counts as 1."""

    key: int
    wanted: str
    other: str

    @property
    def label(self) -> str:
        answer = ShortNames([self.wanted, self.other]).of(self.wanted, ON_A_BUTTON)
        return tr("Predict the chance of “{answer}”", answer=answer)

    def edited(self, spec: Spec, table: Table) -> Spec:
        others = (chosen for chosen in spec.categories if chosen.key != self.key)
        return replace(spec, categories=(*others, Categories(self.key, reference=self.other)))


@dataclass(frozen=True)
class SetOption(SpecEdit):
    option: str
    value: Any
    words: str

    @property
    def label(self) -> str:
        return tr(self.words)

    def edited(self, spec: Spec, table: Table) -> Spec:
        return replace(spec, **{self.option: self.value})


@dataclass(frozen=True)
class UseFamily(SpecEdit):
    family: str
    words: str

    @property
    def label(self) -> str:
        return tr(self.words)

    def edited(self, spec: Spec, table: Table) -> Spec:
        return spec.with_family(self.family)


USE_LOGISTIC = UseFamily(LOGISTIC.name, later("Use logistic regression"))
USE_POISSON = UseFamily(POISSON.name, later("Use Poisson regression"))
USE_LOG_TARGET = SetOption("family", LOG.name, later("Predict its logarithm"))
FIND_BETTER = RunCommand("improve", later("Find a better model"))


@dataclass(frozen=True)
class AddColumn(Fix):
    name: str
    formula: str
    words: str
    is_category: bool = False
    is_feature: bool = False

    @property
    def label(self) -> str:
        return self.words

    def edited(self, project: Project) -> Project:
        """A column that has this formula already is used, and not added again."""
        table = project.table
        expression = parse_formula(self.formula, table)
        known = next((column for column in table.columns if column.formula == expression), None)
        if known is None:
            table = with_formula(table, distinct_names([self.name], table.names.values())[0], expression)
        key, project = (known or table.columns[-1]).key, project.with_table(table)
        spec = project.spec
        if self.is_feature:
            spec = spec.with_terms(table, Variable(key))
        if self.is_category and known is None:
            spec = replace(spec, categories=(*spec.categories, Categories(key, forced=True)))
        return project.with_spec(spec)
