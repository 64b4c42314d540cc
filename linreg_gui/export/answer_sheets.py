"""The report's answers as sheets, with formulas wherever a listing says where its figures come from."""

import re
from functools import partial
from typing import Any

from linreg_gui.export.predicted_listing import LivePredictions
from linreg_gui.export.read_back_listing import write_read_back
from linreg_gui.export.section_sheets import SectionSheets
from linreg_gui.export.sheets import Book
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.live import PredictedListing, ReadBackListing
from linreg_gui.wording.report.answers import Answered

_LONGEST_NAME = 31
_FORBIDDEN_IN_NAMES = re.compile(r"[\[\]:*?/\\']")


def by_sheet_name(answers: list[Answered]) -> dict[str, Answered]:
    """Its number sets a sheet's name apart from all others."""
    return {
        _FORBIDDEN_IN_NAMES.sub("", f"{number}. {answer.name}")[:_LONGEST_NAME].strip(): answer
        for number, answer in enumerate(answers, 1)
    }


class AnswerSheets:
    def __init__(self, book: Book, sheets: SectionSheets) -> None:
        self._book, self._sheets = book, sheets
        self._predictions: list[LivePredictions] = []

    def add(self, name: str, answer: Answered) -> None:
        self._sheets.add_answer(name, answer.section, partial(self._write_listing, answer))

    def add_calculations(self) -> None:
        """The hidden sheets behind the formulas."""
        for predictions in self._predictions:
            predictions.add_calculation()

    def _write_listing(self, answer: Answered, sheet: Any, row: int, listing: Listing) -> int:
        if answer.results and isinstance(listing, ReadBackListing):
            return write_read_back(self._book, sheet, row, listing, answer.results.exact)
        if answer.results and isinstance(listing, PredictedListing):
            predictions = LivePredictions(self._book, answer.results.exact, listing, len(self._predictions) + 1)
            if predictions.prepare(sheet.name, row):
                self._predictions.append(predictions)
                return predictions.write(sheet)
        return self._book.write_listing(sheet, row, listing)
