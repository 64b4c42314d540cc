"""Where the open project is saved, and whether its source was read for certain."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from linreg_gui.base.i18n import language
from linreg_gui.base.notices import Notice
from linreg_gui.data.doubts import AMBIGUOUS_DECIMAL
from linreg_gui.data.reading.notices import doubts_reading
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.project.origin import Origin
from linreg_gui.project.source import Source


@dataclass(eq=False)
class ProjectFile:
    path: Path
    fingerprint: str | None
    """Of what was last read from it or written to it; the worker that saves sets it."""


def is_reading_doubtful(source: Source, origin: Origin, notices: Iterable[Notice]) -> bool:
    """Also while the user is trying options, and when the encoding is one that can only be guessed."""
    encoding = source.understood.encoding or "utf-8"
    is_guessed = not encoding.startswith("utf-") and not (encoding == "shift_jis" and language() == "ja")
    is_ambiguous = any(doubts_reading(notice) or notice.kind is AMBIGUOUS_DECIMAL for notice in notices)
    tried_options = replace(origin.options, sheet=None, steps=(), declined=(), leave_out_hidden=False)
    return is_guessed or is_ambiguous or tried_options != ReadOptions()
