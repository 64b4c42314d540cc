"""The one rule for shortening a name: whatever else goes, the words that tell it from the others stay."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from operator import itemgetter

from linreg_gui.data.words import text_width

IN_A_SENTENCE, ON_A_BUTTON = 40, 24
"""The room for a name, in narrow letters."""
GAP = "…"
# Shares of the room for a name's beginning: where that tells it from the others, and where it is theirs too.
_TELLING_START, _SHARED_START = 0.6, 0.35
# With the space before it. A number is never cut; Japanese has no spaces, and is cut between any two signs.
_WORD = re.compile(r"\s*(?:\d+(?:[.,]\d+)*|[^\W\d_\u3000-\uffff]{1,20}|\S)")
_OPENING_BRACKETS, _CLOSING_BRACKETS = "([（【", ")]）】"
_UNIT_SHARE = 0.35
Measure = Callable[[str], int]


class ShortNames:
    """Names that may be seen together."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = sorted(set(names))

    def within(self, text: str, room: int = IN_A_SENTENCE) -> str:
        """The text with each long name in it shortened. In a formula's square brackets it stays whole."""
        named = [name for name in self._long_names if name in text]
        if not named:
            return text
        any_name = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
        return re.sub(
            rf"\[(?:{any_name})\]|({any_name})", lambda match: self.of(match[1], room) if match[1] else match[0], text
        )

    def of(self, name: str, room: int = IN_A_SENTENCE, measure: Measure = text_width) -> str:
        """It exceeds the room only if the words that tell it from the others do."""
        if measure(name) <= room or not (matches := list(_WORD.finditer(name))):
            return name
        ends = [match.end() for match in matches]
        telling = {0}
        for fork in self._forks(name):
            # The sign before a fork is kept too, since one of the names may end there.
            telling |= {min(bisect_right(ends, place), len(ends) - 1) for place in (fork - 1, fork)}
        short = _cut([match[0] for match in matches], telling, room, measure)
        return short if len(short) < len(name) else name

    def is_told_by(self, start: str, name: str) -> bool:
        """Whether no other name begins so."""
        return all(fork < len(start) for fork in self._forks(name))

    @cached_property
    def _long_names(self) -> list[str]:
        """Those that may need shortening: a wide letter takes the room of two."""
        return [name for name in self._names if 2 * len(name) > ON_A_BUTTON]

    def _forks(self, name: str) -> list[int]:
        """The places at which other names part from this one."""
        forks: list[int] = []
        first, beyond = 0, len(self._names)
        while first < beyond and not self._names[first] == self._names[beyond - 1] == name:
            fork = min(_shared_length(name, self._names[place]) for place in (first, beyond - 1))
            forks.append(fork)
            start, start_of = name[: fork + 1], itemgetter(slice(fork + 1))
            first = bisect_left(self._names, start, first, beyond, key=start_of)
            beyond = bisect_right(self._names, start, first, beyond, key=start_of)
        return forks


def _shared_length(name: str, other: str) -> int:
    shortest = min(len(name), len(other))
    return next((place for place in range(shortest) if name[place] != other[place]), shortest)


def _cut(words: Sequence[str], telling: set[int], room: int, measure: Measure) -> str:
    def fits(kept: set[int], share: float = 1) -> bool:
        return measure(_joined(words, kept)) <= share * room

    def grown(kept: set[int], places: Iterable[int], share: float = 1) -> set[int]:
        for place in places:
            if not fits(kept | {place}, share):
                break
            kept = kept | {place}
        return kept

    places, last_telling = range(len(words)), max(telling)
    start = set(places[: last_telling + 1])
    before_brackets = set(places[: _first_place(words, _OPENING_BRACKETS, after=last_telling)])
    value = set(places[_first_place(words, "=", after=last_telling) :])
    value |= _short_last_bracket(words, last_telling, measure, room)
    if fits(before_brackets | value):
        return _joined(words, before_brackets | value)
    if fits(start | value):
        kept = grown(grown(start, places, _TELLING_START), reversed(places))
    else:
        kept = grown({0}, places, _SHARED_START) | telling
        if fits(kept | value):
            kept |= value
    # What room is left goes to the beginning.
    kept = grown(grown(kept, places[last_telling:]), places)
    return _joined(words, _without_half_brackets(words, kept) | telling)


def _short_last_bracket(words: Sequence[str], after: int, measure: Measure, room: int) -> set[int]:
    """Most often it is the unit."""
    openings = [place for place in range(after + 1, len(words)) if words[place].strip() in _OPENING_BRACKETS]
    if not openings or words[-1].strip() not in _CLOSING_BRACKETS:
        return set()
    is_short = measure("".join(words[openings[-1] :])) <= _UNIT_SHARE * room
    return set(range(openings[-1], len(words))) if is_short else set()


def _without_half_brackets(words: Sequence[str], kept: set[int]) -> set[int]:
    """The end of a bracket goes if its beginning has gone."""
    kept, opening = set(kept), None
    for place, word in enumerate(words):
        if word.strip() in _OPENING_BRACKETS:
            opening = place
        elif word.strip() in _CLOSING_BRACKETS and opening is not None and opening not in kept:
            kept -= set(range(opening, place + 1))
    return kept


def _first_place(words: Sequence[str], signs: str, after: int) -> int:
    """Beyond the end if there is none."""
    return next((place for place in range(after + 1, len(words)) if words[place].strip() in signs), len(words))


def _joined(words: Sequence[str], kept: set[int]) -> str:
    text = ""
    for place in sorted(kept):
        follows_on = place == 0 or place - 1 in kept
        text += words[place] if follows_on else GAP + words[place].lstrip()
    return (text if len(words) - 1 in kept else text + GAP).replace(GAP + GAP, GAP)
