"""What a rule for a table's layout is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from linreg_gui.base.notices import Facts, Fix, NoticeKind, Severity
from linreg_gui.data.reading.notices import Dismiss, undoable
from linreg_gui.data.reading.reshaping import Reshape
from linreg_gui.data.reading.source import Step, StepKind
from linreg_gui.data.reading.two_readings import ShowBoth
from linreg_gui.data.table import Column, Table


@dataclass(frozen=True)
class Proposal:
    step: Step
    is_sure: bool
    facts: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class LayoutRule:
    notice: NoticeKind
    propose: Callable[[Table, str], Proposal | None]
    """From the table, and the title above its header."""


def proposed(code: str, words: str, question: str) -> NoticeKind:
    def fixes(facts: Facts) -> list[Fix]:
        if not facts["is_asked"]:
            return undoable(code)(facts)
        reshape = Reshape(Step(StepKind(facts["step"]), tuple(facts["names"]), facts["title"]), code)
        return [ShowBoth(kind(**facts).text, Dismiss(code), reshape), reshape, Dismiss(code)]

    kind = NoticeKind(code, Severity.WARNING, words, fixes, question)
    return kind


def step_on(kind: StepKind, columns: Iterable[Column]) -> Step:
    return Step(kind, tuple(column.name_in_source for column in columns))
