"""Matching another file's headings, levels and units to the model's."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout

from linreg_gui.base.i18n import tr
from linreg_gui.data.table import Table
from linreg_gui.fitting.predicting.file_matches import Question
from linreg_gui.project.other_rows import HeadingMatch, LevelMatch
from linreg_gui.ui.kit.controls import button, combo
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, row, scrolling
from linreg_gui.ui.kit.text import label
from linreg_gui.wording.predictions import unit_question

_MOST_IN_SIGHT, _LINE_HEIGHT, _LONGEST_QUOTE = 5, 38, 60


class MatchPicker(Card):
    confirmed = Signal(object)
    """The answers."""

    def __init__(self) -> None:
        super().__init__()
        self._asked: list[tuple[Question, QComboBox]] = []
        self._grid = QGridLayout()
        self._grid.setColumnStretch(2, 1)
        self._area = scrolling(boxed(column(self._grid, STRETCH)))
        opening = label(tr("This file is written otherwise than your table. Check the matches."), "heading")
        confirm = row(button(tr("Use these matches"), self._confirm, "primary"), STRETCH)
        self.setLayout(column(opening, self._area, confirm, margin=8))

    def ask(self, questions: Sequence[Question], table: Table, target: int) -> None:
        """Those that are pending come first."""
        clear_layout(self._grid)
        self._asked = []
        for line, question in enumerate(sorted(questions, key=lambda question: not question.is_pending)):
            words, answers = _worded(question, table, target)
            box = combo(words, enumerate(answers), letters=26)
            box.setCurrentIndex(question.chosen)
            for place, widget in enumerate((label(words), box)):
                self._grid.addWidget(widget, line, place)
                widget.show()
            self._asked.append((question, box))
        self._area.setFixedHeight(_LINE_HEIGHT * min(len(questions), _MOST_IN_SIGHT))

    def _confirm(self) -> None:
        self.confirmed.emit([question.answers[box.currentIndex()] for question, box in self._asked])


def _worded(question: Question, table: Table, target: int) -> tuple[str, list[str]]:
    """The question and its answers."""
    if question.doubt:
        words, answers = unit_question(question.doubt)
        return words, list(answers)
    name, first = question.feature.name, question.answers[0]
    if isinstance(first, LevelMatch):
        levels = (answer.level for answer in question.answers if isinstance(answer, LevelMatch))
        words = tr("Which {column} is “{text}”?", column=name, text=first.written[:_LONGEST_QUOTE])
        return words, [level or tr("None of these") for level in levels]
    keys = (answer.other_key for answer in question.answers if isinstance(answer, HeadingMatch))
    headings = [tr("None of these") if key is None else table.names[key] for key in keys]
    if question.feature.key == target:
        return tr("Which of the file's columns, if any, has the actual {column}?", column=name), headings
    return tr("Which of the file's columns is {column}?", column=name), headings
