"""The options of `linreg fit`."""

import argparse
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from linreg_gui import __version__
from linreg_gui.base.atomic import long_path
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.parsing.numbers import typed_number
from linreg_gui.data.reading.text_file import ALIGNED, SPACES
from linreg_gui.model.penalty import PenaltyKind
from linreg_gui.model.run import MOST_ITERATIONS, StopRule
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import SOLVERS
from linreg_gui.project.combining.steps import Combine, DateMatch
from linreg_gui.project.expressions.power import HIGHEST_DEGREE
from linreg_gui.project.spec import ErrorKind, RowsAre, SearchKind, WeightKind

BAD_ARGUMENTS = NoticeKind(
    "bad_arguments", Severity.REFUSAL, later("The command was not understood: {reason}. See “linreg fit --help”.")
)


_SEPARATORS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": SPACES, " ": SPACES, SPACES: SPACES}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(BAD_ARGUMENTS(reason=message))


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(tr("give a whole number from {low} to {high}", low=low, high=high))
        return int(text)

    return parse


def _path(text: str) -> Path:
    return long_path(Path(text))


def _positive_or_auto(text: str) -> float | None:
    if text == "auto":
        return None
    number = typed_number(text, ".")
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(tr("give a number above 0"))
    return number


def _carry_or_auto(text: str) -> float | None:
    if text == "auto":
        return None
    number = typed_number(text, ".")
    if not 0 <= number < 1:
        raise argparse.ArgumentTypeError(tr("give a number from 0 to below 1"))
    return number


def _separator(text: str) -> str:
    separator = _SEPARATORS.get(text.lower(), text)
    is_usable_character = len(separator) == 1 and separator.isascii() and separator not in '"\r\n'
    if not (is_usable_character or separator in (SPACES, ALIGNED)):
        raise argparse.ArgumentTypeError(tr("give one character, “tab”, “spaces” or “aligned”"))
    return separator


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="linreg", description=tr("Multiple linear regression on your own spreadsheet"))
    parser.add_argument("--version", action="version", version=__version__)
    fit = parser.add_subparsers(required=True, metavar="fit").add_parser("fit", help=tr("fit a model to a file"))
    fit.add_argument("file", type=_path, metavar="FILE", help=tr("a spreadsheet, a text file or a project"))
    _add_model_options(fit)
    fit.add_argument("--predict", metavar="FILE", type=_path, help=tr("predict the rows of another file"))
    _add_source_options(fit)
    _add_solver_options(fit)
    _add_reading_options(fit)
    _add_output_options(fit)
    return parser


def _add_model_options(fit: argparse.ArgumentParser) -> None:
    add = fit.add_argument
    add("--target", metavar="COL", help=tr("the column to predict: its name, or @3 for the third"))
    add("--features", metavar="COL", nargs="+", help=tr("the columns to predict it from"))
    add(
        "--degree", metavar="N", type=_whole_number(1, HIGHEST_DEGREE), help=tr("powers 1 to N of each numeric feature")
    )
    add("--product", metavar="COL", nargs=2, action="append", default=[], help=tr("add the product of two features"))
    add("--log", metavar="COL", nargs="+", default=[], help=tr("these features enter as their logarithm"))
    add("--categories", metavar="COL", nargs="+", default=[], help=tr("these number columns are categories"))
    add("--no-intercept", action="store_true")
    add("--column", metavar="NAME=FORMULA", action="append", default=[], help=tr("add a computed column"))
    add("--where", metavar="FORMULA", help=tr("use the rows where it is true"))
    add("--by", metavar="COL", help=tr("also fit each group by itself"))
    add("--family", choices=["linear", "logistic", "poisson"], help=tr("logistic for two answers, or else linear"))
    add("--log-target", action="store_true", help=tr("fit the logarithm of the target"))
    add("--weights", metavar="COL")
    add("--weights-are", choices=[kind.value for kind in WeightKind])
    add("--errors", choices=[kind.value for kind in ErrorKind], help=tr("the kind of standard errors"))
    add("--cluster", metavar="COL", help=tr("the column that tells which rows belong together"))
    add("--time", metavar="COL", help=tr("the column that orders the rows"))
    add(
        "--rows-are",
        choices=[answer.value for answer in RowsAre],
        help=tr("whether the rows are separate cases, or follow each other in time"),
    )
    add("--penalty", choices=[kind.value for kind in PenaltyKind])
    add("--strength", metavar="λ", type=_positive_or_auto)
    search = partial(fit.add_mutually_exclusive_group().add_argument, dest="search", action="store_const")
    search("--select", const=SearchKind.SELECT, help=tr("keep only the features that help on new rows"))
    search("--improve", const=SearchKind.IMPROVE, help=tr("search for curves, steps, products and a log target"))


def _add_source_options(fit: argparse.ArgumentParser) -> None:
    add = fit.add_argument
    add("--data", metavar="FILE", type=_path, help=tr("use the project on this file in place of its table"))
    add("--append", metavar="FILE", type=_path, action="append", default=[], help=tr("add this file's rows"))
    add("--lookup", metavar="FILE", type=_path, help=tr("add this file's columns to the rows with the same key"))
    add("--lookup-sheet", metavar="NAME")
    add("--on", metavar="KEY", nargs="+", default=[], help=tr("the key's columns; A=B matches our A with their B"))
    add(
        "--combine",
        metavar="[COLUMN=]HOW",
        type=_way_of_combining,
        action="append",
        default=[],
        help=tr("how to combine several rows of one key: {ways}", ways=", ".join(Combine)),
    )
    add("--match-dates", choices=[way.value for way in DateMatch])
    year = partial(fit.add_mutually_exclusive_group().add_argument, metavar="MONTH", type=int, choices=range(1, 13))
    year("--year-begins", help=tr("the year called 2024 begins with this month of 2024"))
    year("--year-ends", help=tr("the year called 2024 ends with this month of 2024"))
    add("--sum-parts", action="store_true", help=tr("also sum the periods that are only partly covered"))


def _way_of_combining(text: str) -> tuple[str, Combine]:
    """With the column that it is for, or an empty name for all."""
    column, _, way = text.rpartition("=")
    if way not in list(Combine):
        raise argparse.ArgumentTypeError(tr("“{text}” is none of {ways}", text=way, ways=", ".join(Combine)))
    return column, Combine(way)


def _add_solver_options(fit: argparse.ArgumentParser) -> None:
    add = fit.add_argument
    add("--solver", choices=SOLVERS)
    add("--scaling", choices=[kind.value for kind in ScalingKind])
    add("--learning-rate", dest="rate", metavar="A", type=_positive_or_auto)
    add("--beta", dest="carry", metavar="B", type=_carry_or_auto, help=tr("the share of its speed that momentum keeps"))
    add("--max-iterations", dest="limit", metavar="N", type=_whole_number(1, MOST_ITERATIONS))
    add("--stop", choices=[rule.value for rule in StopRule])
    add("--step-threshold", dest="threshold", metavar="T", type=_positive_or_auto)


def _add_reading_options(fit: argparse.ArgumentParser) -> None:
    add = fit.add_argument
    add("--sheet", metavar="NAME")
    add("--header-row", metavar="N", type=_whole_number(0, 1_000_000), help=tr("0 for no header"))
    add("--separator", type=_separator, help=tr("give one character, “tab”, “spaces” or “aligned”"))
    add("--range", metavar="A3:F40", help=tr("the cells that hold the table"))
    add("--skip-hidden", action="store_true", help=tr("leave out the rows that are hidden in the sheet"))
    add(
        "--as-written", metavar="CODE", nargs="+", default=[], help=tr("turn down the readings with these notice codes")
    )
    add(
        "--reshape",
        metavar="CODE",
        nargs="+",
        default=[],
        help=tr("say yes to the questions about reshaping with these notice codes"),
    )
    add("--encoding", metavar="NAME")
    add("--decimal", choices=(".", ","), metavar=".|,")


def _add_output_options(fit: argparse.ArgumentParser) -> None:
    add = fit.add_argument
    add("--json", action="store_true", help=tr("print one JSON object"))
    add("--export", metavar="PATH", type=Path, help=".csv, .json, .xlsx, .linreg")
    add("--without-data", action="store_true", help=tr("leave the data sheet out of the workbook"))
