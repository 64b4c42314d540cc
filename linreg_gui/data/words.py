"""Comparing texts as people do, and keeping them from being taken for formulas."""

import re
import unicodedata

UNDECODED = "\ufffd"
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\u200b\ufeff\ufdd0]")
_MISSING = re.compile(
    r"[-‐–—―ー−_.…・?*x×/]+|n/?a|n\.a\.?|n\.?d\.?|nan|null|none|nil|missing|unknown|k\.a\.?|なし|不明|欠測|欠損|未回答"
)
_ERROR = re.compile(r"#(N/A|[A-Z0/_]{3,12}[!?]|GETTING_DATA)")
# A spreadsheet may split a line at other signs than ours, so a cell can begin after any of them.
_CELL_START = r"(?:^|(?<=[,;\t\r\n]))"
_FORMULA = r"""(?=(?:['"]|[^\S\t\r\n])*+[=+\-@＝＋－＠])"""
_UNGUARDED = re.compile(rf"{_CELL_START}{_FORMULA}|^(?='*+[\t\r])")
_GUARDED = re.compile(rf"{_CELL_START}'{_FORMULA}|^'(?='*+[\t\r])")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NARROW |= {0xFDD0: ord(" ")} | {
    ord(old): ord(new) for new, olds in {" ": "\u3000\xa0\u202f\u2009", "-": "−–‐", "'": "’"}.items() for old in olds
}


def tidy(text: str) -> str:
    """For showing: on one line, without outer spaces or invisible characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def folded(text: str) -> str:
    """Equal for texts that differ only in letter case, width, Unicode form or spacing."""
    if text.isalnum() and text.isascii():
        return text.lower()
    return tidy(unicodedata.normalize("NFKC", text)).casefold()


def narrowed(text: str) -> str:
    """Full-width digits and signs as ASCII. NFKC would go too far, and turn 10² into 102."""
    return (text if text.isascii() else text.translate(_NARROW)).strip()


def is_error(text: str) -> bool:
    return _ERROR.fullmatch(text.strip()) is not None


def is_ditto(text: str) -> bool:
    return text.strip() in ("〃", "同上", '"', "″", "”", "''", "々")


def is_no_level(text: str) -> bool:
    """An error, a ditto mark, or a text with bytes that could not be decoded."""
    if text.isalnum() and text.isascii():
        return False
    return is_error(text) or is_ditto(text) or UNDECODED in text


def means_missing(text: str) -> bool:
    return _MISSING.fullmatch(folded(text)) is not None or is_error(text)


def guarded(text: str) -> str:
    """With an apostrophe wherever a spreadsheet could begin to run the text as a formula."""
    return _UNGUARDED.sub("'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub("", text) if "'" in text else text


def text_width(text: str) -> int:
    """In narrow letters."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in text)
