"""What a `Section` is made of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeVar

from linreg_gui.base.i18n import sentences
from linreg_gui.base.notices import Fix
from linreg_gui.data.short_names import ShortNames
from linreg_gui.data.units import PLAIN, Unit
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.listing import WARNING_SIGN, Listing


class Flow(Enum):
    PARAGRAPH = auto()
    LINES = auto()
    BULLETS = auto()


class Tone(Enum):
    PLAIN = auto()
    STRONG = auto()
    MUTED = auto()
    WARNING = auto()
    EQUATION = auto()


@dataclass(frozen=True)
class Text:
    sentences: Sequence[str]
    flow: Flow
    tone: Tone

    @property
    def blocks(self) -> Sequence[str]:
        """Each begins on a new line."""
        return [sentences(self.sentences)] if self.flow == Flow.PARAGRAPH else self.sentences


def paragraph(*said: str, tone: Tone = Tone.PLAIN) -> Text:
    return _text(said, Flow.PARAGRAPH, tone)


def lines(*said: str) -> Text:
    return _text(said, Flow.LINES, Tone.PLAIN)


def bullets(*said: str) -> Text:
    return _text(said, Flow.BULLETS, Tone.PLAIN)


def _text(said: Iterable[str], flow: Flow, tone: Tone) -> Text:
    return Text([sentence for sentence in said if sentence], flow, tone)


@dataclass(frozen=True)
class Message:
    text: str
    is_warning: bool
    fixes: Sequence[Fix]


@dataclass(frozen=True)
class Messages:
    """In the window each has the buttons of its fixes. Anywhere else they are text."""

    messages: Sequence[Message]

    def as_text(self) -> Text:
        return lines(*(f"{WARNING_SIGN} {said.text}" if said.is_warning else said.text for said in self.messages))


@dataclass(frozen=True)
class KeyFigure:
    """One number that stands out."""

    name: str
    value: float
    text: str
    """The value as it is shown."""
    unit: Unit = PLAIN


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    """A section without one only keeps its parts together."""
    parts: Mapping[str, "Part | None"]
    """In reading order. By its name a page puts a part in its place; one that is None or empty is left out."""

    def __iter__(self) -> Iterator["Part"]:
        """The parts that have something to say."""
        return (part for part in self.parts.values() if part is not None and not is_empty(part))

    def with_parts(self, **parts: "Part | None") -> "Section":
        """A part takes the place of its namesake, or else comes last."""
        return replace(self, parts={**self.parts, **parts})

    def only(self, *names: str, title: str = "") -> "Section":
        return Section(title, {name: self.parts[name] for name in names})

    def leaves(self) -> Iterator["Part"]:
        """Its own parts, and those of the sections within it."""
        for part in self:
            if isinstance(part, Section):
                yield from part.leaves()
            else:
                yield part

    def pictures(self) -> list[Picture]:
        return [part for part in self.leaves() if isinstance(part, Picture)]

    def sentences(self) -> list[str]:
        return [sentence for part in self.leaves() if isinstance(part, Text) for sentence in part.sentences]


Part = Text | Messages | KeyFigure | Listing | Picture | Section
_SomePart = TypeVar("_SomePart", bound=Part)


def with_short_names(part: _SomePart, names: ShortNames) -> _SomePart:
    """In its sentences. Tables and the equation keep the whole names, for the reader to look up."""
    if isinstance(part, Text) and part.tone != Tone.EQUATION:
        return replace(part, sentences=[names.within(sentence) for sentence in part.sentences])
    if isinstance(part, KeyFigure):
        return replace(part, name=names.within(part.name))
    if isinstance(part, Section):
        parts = {key: None if inner is None else with_short_names(inner, names) for key, inner in part.parts.items()}
        return replace(part, parts=parts)
    return part


def is_empty(part: Part) -> bool:
    match part:
        case Text():
            return not part.sentences
        case Messages():
            return not part.messages
        case Listing():
            return not part.rows
        case Section():
            return not list(part)
        case _:
            return False
