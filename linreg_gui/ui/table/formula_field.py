"""Where a formula is typed. It completes names, and points at a mistake."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCompleter, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.data.table import Table
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.operations import FUNCTIONS
from linreg_gui.project.formulas.parsing import LONGEST_FORMULA, parse_formula, reference
from linreg_gui.ui.kit.dialog import line_edit
from linreg_gui.ui.kit.layout import column
from linreg_gui.ui.kit.text import describe, label

_WORD_AT_END = re.compile(r"\[[^][]*$|[^\W\d]\w*$")
# So many characters are quoted on either side of a mistake.
_QUOTED_BEFORE = 24
_QUOTED_FROM = 21


class FormulaField(QWidget):
    understood = Signal(object)
    """The expression, or None."""

    def __init__(self, table: Table, text: str = "", placeholder: str = "") -> None:
        super().__init__()
        self._table = table
        self.expression: Expression | None = None
        self.field = line_edit(tr("Formula"), text, placeholder)
        self.mistake = label(role="warning", wrap=True)
        self.field.setMaxLength(LONGEST_FORMULA + 1)
        self.mistake.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.mistake.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        describe(self, tr("Formula"))
        names = [*map(reference, table.names.values()), *(f"{name}(" for name in FUNCTIONS)]
        self.completer = QCompleter(names, self)
        self.completer.setWidget(self.field)
        self.completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.completer.activated.connect(self._complete)
        self.field.textEdited.connect(self._suggest)
        self.field.textChanged.connect(self.read)
        self.setLayout(column(self.field, self.mistake, spacing=2))
        self.setFocusProxy(self.field)

    def read(self) -> None:
        text = self.field.text()
        self.expression = None
        self.mistake.clear()
        try:
            self.expression = parse_formula(text, self._table) if text.strip() else None
        except Refusal as refusal:
            self.mistake.setText(_with_pointer(refusal.notice, text))
        self.understood.emit(self.expression)

    def _begun(self) -> str:
        """The name that is being typed at the cursor."""
        before = self.field.text()[: self.field.cursorPosition()]
        is_in_quotes = before.count('"') % 2 == 1
        if is_in_quotes:
            return ""
        word = _WORD_AT_END.search(before)
        return word[0] if word else ""

    def _suggest(self) -> None:
        begun, popup = self._begun(), self.completer.popup()
        assert popup is not None
        self.completer.setCompletionPrefix(begun if begun == "[" else begun.lstrip("["))
        if begun and self.completer.completionCount():
            self.completer.complete()
            popup.setCurrentIndex(self.completer.completionModel().index(0, 0))
        else:
            popup.hide()

    def _complete(self, name: str) -> None:
        begun = self._begun()
        self.field.setSelection(self.field.cursorPosition() - len(begun), len(begun))
        self.field.insert(name)


def _with_pointer(mistake: Notice, formula: str) -> str:
    """Its words, and under them the spot, where that is inside the formula."""
    place = mistake.params.get("place", 0)
    if not 0 < place < len(formula):
        return mistake.text
    before, rest = formula[: place - 1], formula[place - 1 :]
    return f"{mistake.text}\n{before[-_QUOTED_BEFORE:]} ▶ {rest[:_QUOTED_FROM]}"
