"""The columns that no other rule understood, though they hold digits, and what the user can do about them."""

import math
import re
from dataclasses import dataclass

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix, NoticeKind, Prompted, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data import vocabulary
from linreg_gui.data.formats import Kind, Standing
from linreg_gui.data.parsing.dates import MONTHS, read_date
from linreg_gui.data.parsing.numbers import NUMBER
from linreg_gui.data.rules.base import (
    CellRule,
    Decide,
    Evidence,
    Seen,
    amount_reader,
    guessed,
    with_values,
)
from linreg_gui.data.rules.labels import DIGIT_LABELS
from linreg_gui.data.table import Column
from linreg_gui.data.words import narrowed

BAD_DATE_PATTERN = NoticeKind(
    "bad_date_pattern",
    Severity.REFUSAL,
    later(
        "“{pattern}” fits no cell. Write YYYY or YY for the year, MM for the month and DD for the day, and the rest as "
        "it stands."
    ),
)
_FIELDS = {"YYYY": r"\d{4}", "YY": r"\d\d", "MMM": r"[^\W\d]{3,10}\.?", "MM": r"\d\d?", "DD": r"\d\d?"}
_FIELDS |= dict.fromkeys(("hh", "mm", "ss"), r"\d\d?")
_AMOUNT = re.compile(rf"(?:(?<![\w)])[-▲△] ?)?{NUMBER}")
_CODE = re.compile(r"[^\W\d]{1,12}[-_ #.]{0,2}\d+[A-Za-z]?")
# Words and then one whole number, which more words may follow; or the number and at most a letter, as in 136A.
_NUMBERED_NAME = re.compile(r"(?P<before>[^\W\d]\D*)?(?P<number>\d{1,9})(?P<after>(?(before)\D*|[A-Z]?))")
_NOT_A_MEASURE = vocabulary.CODE | vocabulary.NAME | vocabulary.CONTACT | vocabulary.ADDRESS
_FEW_LABELS, _LABELS_PER_ROW = 12, 0.6
# A text holds digits if this share of its signs are; a column, if this share of its texts do.
_DIGIT_SHARE, _SHARE_WITH_DIGITS = 0.1, 0.7
_MOST_CODE_LETTERS = 8
# Numbers count things if this share of those up to the highest occur.
_SHARE_COUNTED = 0.9


@dataclass(frozen=True)
class GivePattern(Prompted):
    keys: tuple[int, ...]
    example: str

    @property
    def label(self) -> str:
        return tr("Give a date pattern…")

    @property
    def question(self) -> str:
        return tr(
            "How is “{example}” written? Use YYYY, YY, MM, MMM (a month's name), DD, hh, mm and ss.",
            example=self.example,
        )

    @property
    def suggestion(self) -> str:
        return self.example

    def answered(self, text: str) -> Fix:
        return Decide(self.keys, NOT_UNDERSTOOD.name, Standing.CONFIRMED, "", text.strip() or "?")


def _holds_digits(seen: Seen) -> Evidence | None:
    """A few recurring labels are categories, and a word with a serial number is a name."""
    texts = seen.words
    recur = len(texts) <= _LABELS_PER_ROW * texts.total()
    if seen.kind != Kind.TEXT or (len(texts) <= _FEW_LABELS and recur):
        return None
    if any(guess.rule == DIGIT_LABELS.name for guess in seen.column.format.guesses):
        return None
    with_digits = [text for text in texts if _DIGIT_SHARE * len(text) <= sum(map(str.isdecimal, text))]
    if len(with_digits) < max(_SHARE_WITH_DIGITS * len(texts), 3):
        return None
    if vocabulary.heading_of(seen.column.name).mentions(_NOT_A_MEASURE):
        return None
    if _have_the_shape_of_codes(with_digits):
        is_serial = len(texts) == texts.total() and _is_counting(with_digits)
        if is_serial or recur or len(set(map(len, with_digits))) == 1:
            return None
    if _are_numbered_names(with_digits):
        return None
    return Evidence(with_digits[0][:40], is_sure=False)


def _are_numbered_names(texts: list[str]) -> bool:
    """Such as 第3営業所: the numbers count up from 1, or the words around them vary as those of amounts don't."""
    names = [_NUMBERED_NAME.fullmatch(text) for text in texts]
    if not all(names):
        return False
    numbers = {int(name["number"]) for name in names if name}
    wordings = {(name["before"], name["after"]) for name in names if name}
    are_counted = min(numbers) <= 1 and len(numbers) >= _SHARE_COUNTED * max(numbers)
    return are_counted or (len(wordings) > _FEW_LABELS and all(before for before, _ in wordings))


def _have_the_shape_of_codes(texts: list[str]) -> bool:
    are_numbered = all(_CODE.fullmatch(text) or text.isdecimal() for text in texts)
    return are_numbered and len({text[0] for text in texts}) <= _MOST_CODE_LETTERS


def _is_counting(codes: list[str]) -> bool:
    numbers = {int(re.findall(r"\d+", code)[0]) for code in codes}
    return max(numbers) - min(numbers) < 2 * len(codes)


def _read(column: Column, way: str) -> Column:
    """By the date pattern `way`, or else as the first number in each cell."""
    if not way:
        amount = amount_reader(column)
        return with_values(
            column, lambda text: amount(match[0]) if (match := _AMOUNT.search(text)) else math.nan, unit=""
        )
    names = re.findall("|".join(_FIELDS), way := narrowed(way))
    pattern = re.compile(re.sub("|".join(_FIELDS), lambda name: f"({_FIELDS[name[0]]})", re.escape(way)), re.IGNORECASE)

    def read(text: str) -> float:
        if (match := pattern.fullmatch(text)) is None:
            return math.nan
        parts = {"MM": "1", "DD": "1", "hh": "0", "mm": "0", "ss": "0"} | dict(zip(names, match.groups(), strict=True))
        month = MONTHS.get(parts["MMM"].lower().rstrip("."), 0) if "MMM" in parts else parts["MM"]
        year = parts.get("YYYY") or parts.get("YY")
        return read_date(f"{parts['DD']}/{month}/{year} {parts['hh']}:{parts['mm']:0>2}:{parts['ss']:0>2}")[0]

    if all(math.isnan(read(narrowed(text))) for text in column.cells.texts[:1000]):
        raise Refusal(BAD_DATE_PATTERN(pattern=way))
    return with_values(column, read, Kind.DATE)


NOT_UNDERSTOOD = CellRule(
    guessed(
        "not_understood",
        question=later(
            "{columns}: cells such as “{example}” hold digits, but were not understood as numbers or dates."
        ),
        ways={"": later("Take the numbers out")},
        undo=later("Keep as text"),
        more=lambda facts: [GivePattern(tuple(facts["keys"]), facts["example"])],
    ),
    _holds_digits,
    _read,
)
