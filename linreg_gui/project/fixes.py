"""The fixes that concern a model."""

from abc import abstractmethod
from dataclasses import dataclass

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.data.table import Table
from linreg_gui.model.run import SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.expressions.base import Expression, Transform
from linreg_gui.project.spec import Spec

_LONGEST_NAME = 24


class SpecEdit(Fix):
    """A fix that is one undoable change of the active model."""

    @abstractmethod
    def edited(self, spec: Spec, table: Table) -> Spec: ...


@dataclass(frozen=True)
class DropTerm(SpecEdit):
    term: Expression
    names: tuple[str, ...]
    """Of the term and of all that go with it."""

    @property
    def label(self) -> str:
        return tr(
            "Drop {term}", term=[n if len(n) <= _LONGEST_NAME else n[: _LONGEST_NAME - 1] + "…" for n in self.names]
        )

    def edited(self, spec: Spec, table: Table) -> Spec:
        return spec.without_terms(self.term)


@dataclass(frozen=True)
class RemoveTransform(SpecEdit):
    term: Transform

    @property
    def label(self) -> str:
        return tr("Use the column as it is")

    def edited(self, spec: Spec, table: Table) -> Spec:
        return spec.without_terms(self.term).with_terms(table, self.term.argument)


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
