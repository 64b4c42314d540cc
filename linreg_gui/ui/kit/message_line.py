"""One message with its sign and its buttons."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLabel

from linreg_gui.base.notices import Fix, Notice, Severity
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.controls import fix_buttons
from linreg_gui.ui.kit.frames import set_tone
from linreg_gui.ui.kit.layout import Flow, clear_layout, column, row
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.kit.theme import icon, theme


class MessageLine(QFrame):
    """Where there is little width, `stacked` puts the buttons under the words."""

    def __init__(self, document: Document, stacked: bool = False, tinted: bool = True) -> None:
        super().__init__()
        self._document = document
        self._tinted = tinted
        self._shown: object = None
        self.text = label(wrap=True)
        self._sign = QLabel()
        self._buttons = Flow() if stacked else row()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        body = column(self.text, self._buttons, spacing=1) if stacked else row(self.text, self._buttons, grow=self.text)
        self.setLayout(row(self._sign, body, margin=4, grow=body))

    def show_notice(self, notice: Notice) -> None:
        tones = {Severity.REFUSAL: "bad", Severity.REMARK: "plain"}
        self.show_message(notice.text, tones.get(notice.severity, "warning"), notice.fixes)

    def show_message(self, text: str, tone: str, fixes: Sequence[Fix] = ()) -> None:
        self.text.setText(self._document.table.short_names.within(text))
        if (tone, fixes) == self._shown:
            return
        self._shown = tone, fixes
        self._sign.setPixmap(_sign_for(tone).pixmap(15))
        set_tone(self, tone if self._tinted else "")
        clear_layout(self._buttons)
        for offer in fix_buttons(fixes, self._document, "link"):
            self._buttons.addWidget(offer)
            offer.show()


def _sign_for(tone: str) -> QIcon:
    if tone == "plain":
        return icon("info", theme().muted)
    return icon("warning", theme().bad if tone == "bad" else theme().warning)
