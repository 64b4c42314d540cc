"""The notices that several readers give."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Facts, Fix, Notice, NoticeKind, RunCommand, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.reading.source import ReadOptions

_READ_AS = RunCommand("read_as", later("Read as…"))


def read_as(_: Facts) -> list[Fix]:
    """The fix for a notice that another header row, encoding, separator or decimal mark may settle."""
    return [_READ_AS]


def doubts_reading(notice: Notice) -> bool:
    return _READ_AS in notice.fixes


@dataclass(frozen=True)
class ReadAgain(Fix):
    """Read the source again without one of its guesses, or without its hidden rows."""

    words: str
    declined: str = ""

    @property
    def label(self) -> str:
        return tr(self.words)

    def options(self, chosen: ReadOptions) -> ReadOptions:
        if self.declined:
            return replace(chosen, declined=(*chosen.declined, self.declined))
        return replace(chosen, leave_out_hidden=True)


@dataclass(frozen=True)
class Dismiss(Fix):
    """Take a notice of the source away. A question that is dismissed is not asked again on Reload."""

    code: str

    @property
    def label(self) -> str:
        return tr("Keep")


def undoable(code: str) -> Callable[[Facts], list[Fix]]:
    return lambda _: [Dismiss(code), ReadAgain(later("Read as written"), code)]


def declinable(code: str) -> Callable[[Facts], list[Fix]]:
    """For a remark, which needs no answer."""
    return lambda _: [ReadAgain(later("Read as written"), code)]


def declinable_or_read_as(code: str) -> Callable[[Facts], list[Fix]]:
    return lambda facts: [*read_as(facts), *declinable(code)(facts)]


FILE_MISSING = NoticeKind(
    "file_missing", Severity.REFUSAL, later("There is no file “{path}”. Check the name and the folder.")
)
UNREADABLE = NoticeKind(
    "unreadable",
    Severity.REFUSAL,
    later("“{path}” can't be read ({reason}). Close it in other programs, or copy it to a folder of your own."),
)
EMPTY_FILE = NoticeKind("empty_file", Severity.REFUSAL, later("The file is empty. Choose a file with a table in it."))
NO_ROWS = NoticeKind(
    "no_rows",
    Severity.REFUSAL,
    later("The file has no rows of data, only a header or text. Put the data under the column names."),
    read_as,
)
NOT_A_TABLE = NoticeKind(
    "not_a_table",
    Severity.REFUSAL,
    later(
        "This is not a table, or its text encoding is unknown. Save it as CSV or xlsx from the program that made it."
    ),
    read_as,
)
DAMAGED_WORKBOOK = NoticeKind(
    "damaged_workbook",
    Severity.REFUSAL,
    later("The file is damaged, or is not a workbook. Download it again, or open it in Excel and save a copy."),
)
FORMULAS_NOT_SAVED = NoticeKind(
    "formulas_not_saved",
    Severity.WARNING,
    later_n(
        "{count} formula has no saved value. Open the file in Excel or LibreOffice and save it again.",
        "{count} formulas have no saved values. Open the file in Excel or LibreOffice and save it again.",
    ),
)
SHEET_TOO_LARGE = NoticeKind(
    "sheet_too_large",
    Severity.REFUSAL,
    later(
        "The sheet spans more cells than the limit for workbooks. Delete any stray cell far from the table, or save "
        "the sheet as CSV."
    ),
)
