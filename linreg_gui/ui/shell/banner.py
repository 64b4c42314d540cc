"""A message across the top of the window, for what could not be done."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLabel

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import CANCELLED, Fix, Notice
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.controls import button, fix_buttons, icon_button
from linreg_gui.ui.kit.frames import set_tone
from linreg_gui.ui.kit.layout import clear_layout, row
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.kit.theme import icon, theme

_Choices = Mapping[str, Callable[[], object]]


class Banner(QFrame):
    def __init__(self, document: Document, may_close: bool = True) -> None:
        super().__init__()
        self._document = document
        self.notice: Notice | None = None
        self.text = label(wrap=True)
        self._buttons = row()
        self._sign = QLabel()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        closers = [icon_button("close", tr("Close"), self.dismiss)] if may_close else []
        self.setLayout(row(self._sign, self.text, self._buttons, *closers, margin=6, grow=self.text))
        self.hide()

    def tell(self, notice: Notice, offers: _Choices | None = None) -> None:
        if notice.kind is not CANCELLED:
            self._show(notice.text, icon("warning", theme().bad), "bad")
            self.notice = notice
            self._offer(notice.fixes, offers)

    def inform(self, text: str, offers: Sequence[Fix] = (), others: _Choices | None = None) -> None:
        """For directions, which must still be there when the user comes back from another program."""
        self._show(text, icon("check", theme().good), "good")
        self._offer(offers, others)

    def _offer(self, fixes: Sequence[Fix], others: _Choices | None) -> None:
        buttons = fix_buttons(fixes, self._document)
        buttons += [button(text, chosen) for text, chosen in (others or {}).items()]
        for offer in buttons:
            self._buttons.addWidget(offer)
            offer.show()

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
