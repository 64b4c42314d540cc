"""Names that are written otherwise. One letter can make an opposite, so mere likeness only sorts."""

import difflib
import re
from collections.abc import Callable, Sequence

from linreg_gui.data.parsing.headings import stated_symbol
from linreg_gui.data.words import folded

# A mark that may carry meaning stays, as in A+ and A-, <5, C#, 1.5 and 1-5.
_MERE_PUNCTUATION = re.compile(
    r"""[\s_'’"“”()\[\]【】「」・、。!?:;] | [.,/](?!\d) | (?<=[^\W\d])[.,/]
    | (?<=[^\W\d])-(?=\w) | (?<=\d)-(?=[^\W\d]) | (?<=\s)-(?=\s\D)""",
    re.VERBOSE,
)


def likely_match(name: str, candidates: Sequence[str]) -> int | None:
    """The place of the only one that differs from it in nothing but case, width, spacing or punctuation."""
    return _only_match(name, candidates, _spelling)


def likely_heading(name: str, candidates: Sequence[str]) -> int | None:
    """Like `likely_match`, but the unit that they state may differ too."""
    place = likely_match(name, candidates)
    return _only_match(name, candidates, _spelling_without_unit) if place is None else place


def by_likeness(name: str, candidates: Sequence[str]) -> list[int]:
    """Their places, the most alike first."""
    matcher, likeness = difflib.SequenceMatcher(b=_spelling(name)), []
    for candidate in candidates:
        matcher.set_seq1(_spelling(candidate))
        likeness.append(matcher.ratio())
    return sorted(range(len(candidates)), key=lambda place: -likeness[place])


def _only_match(name: str, candidates: Sequence[str], spelt: Callable[[str], str]) -> int | None:
    wanted = spelt(name)
    places = [place for place, candidate in enumerate(candidates) if spelt(candidate) == wanted]
    return places[0] if wanted and len(places) == 1 else None


def _spelling(name: str) -> str:
    # Two numbers must not run into one.
    return _MERE_PUNCTUATION.sub("", re.sub(r"(?<=\d)[\s_:;、・]+(?=\d)", "|", folded(name)))


def _spelling_without_unit(heading: str) -> str:
    symbol = folded(stated_symbol(heading))
    if not symbol or symbol not in folded(heading):
        return _spelling(heading)
    before, _, after = folded(heading).rpartition(symbol)
    return _spelling(before + after)
