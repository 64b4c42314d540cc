"""The translation catalogue, shared by the window, the command line and the exports."""

import gettext
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from numbers import Integral

from linreg_gui.base import numerals
from linreg_gui.base.counters import with_counters_in_place

LANGUAGES = {"en": "English", "ja": "日本語"}
_MOST_LISTED = 6
MOST_CITED = _MOST_LISTED + 1
"""Of the rows or names given to a sentence. It is one more than it lists, so that it can show that there are more."""


@dataclass
class _Active:
    language: str = "en"
    catalogue: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)


_active = _Active()


@cache
def _load(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (resources.files("linreg_gui.resources") / "locale" / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def set_language(code: str) -> None:
    _active.language = code if code in LANGUAGES else "en"
    _active.catalogue = _load(_active.language)


def language() -> str:
    return _active.language


def tr(template: str, /, **params: object) -> str:
    """Translate and fill in. Numbers follow the locale, and lists are joined and cut short; `rows` with "and"."""
    return _filled(_active.catalogue.gettext(template), params)


def trn(singular: str, plural: str, count: int, /, **params: object) -> str:
    return _filled(_active.catalogue.ngettext(singular, plural, int(count)), {**params, "count": count})


def listing(items: Sequence[object], most: int = _MOST_LISTED) -> str:
    shown = tr(", ").join(str(item) for item in items[:most])
    return shown + " …" if len(items) > most else shown


def all_of(items: Sequence[object], most: int = _MOST_LISTED) -> str:
    """A list within a sentence: a, b and c."""
    if not 1 < len(items) <= most:
        return listing(items, most)
    return tr("{others} and {last}", others=listing(items[:-1], most), last=str(items[-1]))


def any_of(items: Sequence[object]) -> str:
    if not 1 < len(items) <= _MOST_LISTED:
        return listing(items)
    return tr("{others} or {last}", others=listing(items[:-1]), last=str(items[-1]))


def sentences(parts: Sequence[str]) -> str:
    """Japanese sentences take no space between them."""
    return ("" if language() == "ja" else " ").join(part for part in parts if part)


def _filled(template: str, params: dict[str, object]) -> str:
    worded = {name: _worded(name, value) for name, value in params.items()}
    if not params:
        return template
    filled = with_counters_in_place(template.format(**worded))
    # A name such as "Contract no." brings its own full stop.
    return filled[:-1] if template.endswith("}.") and filled.endswith("..") else filled


def _worded(name: str, value: object) -> str:
    if isinstance(value, Integral):
        return numerals.whole(int(value))
    if isinstance(value, float):
        return numerals.rounded(value)
    if isinstance(value, list | tuple):
        return all_of(value) if name == "rows" else listing(value)
    return str(value)
