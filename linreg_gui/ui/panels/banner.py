"""A message across the top of the window, for what could not be done."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from linreg_gui.analysis.messages import message
from linreg_gui.i18n import tr
from linreg_gui.notices import Notice
from linreg_gui.ui.theme import icon, theme
from linreg_gui.ui.widgets import button, clear_layout, icon_button, label, row, set_tone


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.notice: Notice | None = None
        self.text, self._buttons, sign = label(wrap=True), row(), QLabel()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        sign.setPixmap(icon("warning", theme().bad).pixmap(18))
        self.setLayout(
            row(
                sign,
                self.text,
                self._buttons,
                icon_button("close", tr("Close"), self.dismiss),
                margin=6,
                grow=self.text,
            )
        )
        set_tone(self, "bad")
        self.hide()

    def tell(self, notice: Notice, offers: Mapping[str, Callable[[], object]] | None = None) -> None:
        if notice.code == "cancelled":
            return
        self.notice = notice
        self.text.setText(message(notice))
        clear_layout(self._buttons)
        for text, chosen in (offers or {}).items():
            self._buttons.addWidget(button(text, chosen))
        self.show()

    def dismiss(self) -> None:
        self.notice = None
        clear_layout(self._buttons)
        self.hide()
