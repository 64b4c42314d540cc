"""Notices and refusals. Each kind is declared once, beside its rule, with its severity, its words and its fixes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.phrases import later

Facts = Mapping[str, Any]
NOTICE_KINDS: dict[str, "NoticeKind"] = {}
"""By code, from every module that has been imported."""


class Severity(StrEnum):
    """The most serious first."""

    REFUSAL = auto()
    """Nothing was done. Its words name the cause and the way out."""
    QUESTION = auto()
    """A guess that only the user can confirm."""
    WARNING = auto()
    REMARK = auto()

    @property
    def rank(self) -> int:
        return list(Severity).index(self)


class Fix(ABC):
    """What a button does, as plain data. `state.fixes` carries it out."""

    @property
    @abstractmethod
    def label(self) -> str: ...


@dataclass(frozen=True)
class RunCommand(Fix):
    """One of the window's menu commands."""

    command: str
    words: str

    @property
    def label(self) -> str:
        return tr(self.words)


class Prompted(Fix):
    """A fix that needs something typed first."""

    @property
    @abstractmethod
    def question(self) -> str: ...

    @property
    def suggestion(self) -> str:
        return ""

    @abstractmethod
    def answered(self, text: str) -> Fix: ...


@dataclass(frozen=True, eq=False)
class NoticeKind:
    code: str
    """Scripts and saved projects rely on it."""
    severity: Severity
    words: str | tuple[str, str]
    """A singular and a plural go by the parameter `count`."""
    fixes: Callable[[Facts], Sequence[Fix]] = lambda _: ()
    question: str = ""
    """Its words where the evidence is too weak to act on, which the parameter `is_asked` says."""

    def __post_init__(self) -> None:
        if NOTICE_KINDS.setdefault(self.code, self) is not self:
            raise ValueError(f"{self.code} is declared twice")

    def __call__(self, **params: Any) -> "Notice":
        return Notice(self, params)


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    params: Facts

    @property
    def code(self) -> str:
        return self.kind.code

    @property
    def severity(self) -> Severity:
        return Severity.QUESTION if self.params.get("is_asked") else self.kind.severity

    @property
    def text(self) -> str:
        words, params = self.kind.question if self.params.get("is_asked") else self.kind.words, dict(self.params)
        return tr(words, **params) if isinstance(words, str) else trn(*words, params.pop("count"), **params)

    @property
    def fixes(self) -> Sequence[Fix]:
        return self.kind.fixes(self.params)


class Refusal(Exception):
    """Input that can't be used. Nothing has been changed when this is raised."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice.code, notice.params)
        self.notice = notice


CANCELLED = NoticeKind("cancelled", Severity.REMARK, later("Cancelled. Nothing was changed."))
OUT_OF_MEMORY = NoticeKind(
    "out_of_memory",
    Severity.REFUSAL,
    later(
        "The computer ran out of memory, and your table is unchanged. Use fewer rows or terms, or close other programs."
    ),
)
UNEXPECTED = NoticeKind("unexpected", Severity.REFUSAL, later("Something went wrong that should not have: {reason}"))
