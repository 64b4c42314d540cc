"""A message across the top of the window, for what could not be done."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLabel

from linreg_gui.analysis.messages import message
from linreg_gui.i18n import tr
from linreg_gui.notices import Notice
from linreg_gui.ui.theme import icon, theme
from linreg_gui.ui.widgets import button, clear_layout, icon_button, label, row, set_tone


class Banner(QFrame):
    def __init__(self, may_close: bool = True) -> None:
        super().__init__()
        self.notice: Notice | None = None
        self.text, self._buttons, self._sign = label(wrap=True), row(), QLabel()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        closers = [icon_button("close", tr("Close"), self.dismiss)] if may_close else []
        self.setLayout(row(self._sign, self.text, self._buttons, *closers, margin=6, grow=self.text))
        self.hide()

    def tell(self, notice: Notice, offers: Mapping[str, Callable[[], object]] | None = None) -> None:
        if notice.code != "cancelled":
            self._show(message(notice), icon("warning", theme().bad), "bad")
            self.notice = notice
            for text, chosen in (offers or {}).items():
                self._buttons.addWidget(offer := button(text, chosen))
                offer.show()

    def inform(self, text: str) -> None:
        """For directions, which must still be there when the user comes back from another program."""
        self._show(text, icon("check", theme().good), "good")

    def _show(self, text: str, sign: QIcon, tone: str) -> None:
        self.notice = None
        self.text.setText(text)
        self._sign.setPixmap(sign.pixmap(18))
        clear_layout(self._buttons)
        set_tone(self, tone)
        self.show()

    def dismiss(self) -> None:
        self.notice = None
        clear_layout(self._buttons)
        self.hide()
