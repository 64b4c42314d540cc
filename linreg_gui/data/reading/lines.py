"""The lines and records of a text file."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TextIO

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.limits import MOST_COLUMNS, TOO_MANY_COLUMNS
from linreg_gui.data.reading.notices import read_as
from linreg_gui.data.reading.text_file import SPACES, records

UNCLOSED_QUOTE = NoticeKind(
    "unclosed_quote",
    Severity.REFUSAL,
    later(
        "A quotation mark in row {row} is never closed, so the rows after it can't be told apart. Close or remove it."
    ),
    read_as,
)


_LONGEST_LINE, _MOST_PEEKED = 1 << 24, 1 << 21
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*")


class Lines:
    """A text stream with look-ahead, without the byte-order mark and the NULs that some exports pad with."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._peeked = stream, deque[str]()

    def peek(self, count: int) -> list[str]:
        size = 0
        while len(self._peeked) < count and size < _MOST_PEEKED and (line := self._stream.readline(_LONGEST_LINE)):
            self._peeked.append(line.removeprefix("\ufeff"))
            size += len(line)
        return list(self._peeked)

    def __iter__(self) -> Iterator[str]:
        while line := self._peeked.popleft() if self._peeked else self._stream.readline(_LONGEST_LINE):
            if len(line) >= _LONGEST_LINE:
                raise Refusal(TOO_MANY_COLUMNS(limit=MOST_COLUMNS))
            yield line.replace("\0", "")

    def block(self, size: int) -> str:
        text = "".join([*self._peeked, self._stream.read(size), self._stream.readline()])
        self._peeked.clear()
        return text.replace("\0", "") if "\0" in text else text


def checked_records(lines: Iterable[str], separator: str, rows_before: int) -> Iterator[list[str]]:
    """An unclosed quote swallows the rows after it, so a record that holds a line break must be well formed."""
    taken: list[str] = []

    def noted() -> Iterator[str]:
        for line in lines:
            taken.append(line if line.endswith("\n") else line + "\n")
            yield taken[-1]

    row = rows_before + 1
    try:
        for record in records(noted(), separator):
            if len(taken) > 1 or (record and record[-1].endswith("\n")):
                list(records(taken, separator, strict=True))
                if _look_like_rows(taken, separator):
                    raise Refusal(UNCLOSED_QUOTE(row=str(row)))
            taken.clear()
            row += 1
            yield record
    except csv.Error:
        raise Refusal(UNCLOSED_QUOTE(row=str(row))) from None


def _look_like_rows(lines: list[str], separator: str) -> bool:
    """Two ditto marks (") pair up as quotes, and would hide the rows between them."""
    rows = [line.replace('"', "").rstrip("\r\n").split(None if separator == SPACES else separator) for line in lines]
    numbers = [any(_NUMBER.fullmatch(field.strip()) for field in row) for row in rows]
    return len({len(row) for row in rows}) == 1 and len(rows[0]) > 1 and all(numbers)


def with_literal_quotes(lines: Iterable[str], separator: str) -> Iterator[str]:
    """Each line by itself. Where its quotes don't pair up around whole cells, they are ditto or inch marks."""
    for line in lines:
        if '"' in line:
            cells = line.split() if separator == SPACES else line.rstrip("\r\n").split(separator)
            if line.count('"') % 2 or sum(cell.strip() == '"' for cell in cells) > 1:
                line = separator.replace(SPACES, " ").join('"' + cell.replace('"', '""') + '"' for cell in cells) + "\n"
        yield line
