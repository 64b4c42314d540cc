"""Opening a text file, and splitting its lines into records."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

import numpy as np
import webencodings

from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.limits import MOST_ROWS, TOO_MANY_ROWS
from linreg_gui.data.reading.notices import NOT_A_TABLE

# Two bindings of one detector. The one that takes a region has no wheels there, as pyproject.toml says.
if sys.version_info >= (3, 14) and sys.platform != "linux":
    from rs_chardet import detect_rs_enc_name

    def _detect(raw: bytes, region: bytes | None) -> str:
        return str(detect_rs_enc_name(raw))

else:
    from chardetng_py import detect

    def _detect(raw: bytes, region: bytes | None) -> str:
        return str(detect(raw, allow_utf8=True, tld=region))


WEB_PAGE = NoticeKind(
    "web_page",
    Severity.REFUSAL,
    later("This is a web page (HTML or XML), whatever its name says. Open it in Excel and save it as xlsx or CSV."),
)
UNKNOWN_ENCODING = NoticeKind(
    "unknown_encoding",
    Severity.REFUSAL,
    later("There is no text encoding called “{encoding}”. Try utf-8, shift_jis or windows-1252."),
)


SPACES, ALIGNED = "spaces", "aligned"
# The limits apply to the table, so the early checks leave room for what stands around it.
TITLE_ROWS = 1000
_BLOCK = 1 << 18
# Text may have this share of control characters, and a few more.
_CONTROL_SHARE, _STRAY_CONTROLS = 0.05, 5
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_MARKUP = re.compile(r"\s*(<!doctype|<html|<table|<\?xml|<meta|<head|<body|<div|<style|mime-version:)", re.IGNORECASE)
_OTHER_FORMAT = re.compile(r'\s*(%PDF|\{\\rtf|\{\s*"|\[\s*[\[{])')

# The default of 128 KB would turn an unclosed quote into an obscure error.
csv.field_size_limit(1 << 26)


def count_lines(path: Path) -> int:
    lines = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            checkpoint()
            lines += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))) or block.count(b"\r")
            if lines > MOST_ROWS + TITLE_ROWS:
                raise Refusal(TOO_MANY_ROWS(limit=MOST_ROWS))
    return lines


def encoding_of(raw: bytes, region: bytes | None) -> str:
    return str(webencodings.decode(raw, _detect(raw, region))[1].name)


def open_text(path: Path, encoding: str) -> TextIO:
    known = webencodings.lookup(encoding)
    try:
        return path.open(encoding=known.codec_info.name if known else encoding, errors="replace")
    except LookupError:
        raise Refusal(UNKNOWN_ENCODING(encoding=encoding)) from None


def check_is_table(start: str) -> None:
    if _MARKUP.match(start):
        raise Refusal(WEB_PAGE())
    if _OTHER_FORMAT.match(start) or len(_CONTROL.findall(start)) > _CONTROL_SHARE * len(start) + _STRAY_CONTROLS:
        raise Refusal(NOT_A_TABLE())


def records(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == SPACES:
        lines, separator = (line.replace("\t", " ").replace("\u3000", " ").strip() + "\n" for line in lines), " "
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
