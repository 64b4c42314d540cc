"""What an empty window offers."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.project.samples import SAMPLES
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.kit.theme import icon


class Welcome(QWidget):
    def __init__(
        self, starts: Sequence[QAction], open_sample: Callable[[str], object], open_file: Callable[[Path], object]
    ) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(icon("linreg").pixmap(56))
        title = column(
            label("Linreg", "large"),
            label(tr("Multiple linear regression on your own spreadsheet"), "muted"),
            spacing=0,
        )
        self.buttons = [
            button(action.iconText(), action.trigger, "" if at else "primary") for at, action in enumerate(starts)
        ]
        for start in self.buttons:
            start.setMinimumSize(160, 38)
        parts = [
            row(logo, title, STRETCH, spacing=14),
            column(
                row(*self.buttons, spacing=10),
                label(tr("Or drop a CSV or Excel file anywhere in this window."), "muted"),
            ),
            _links(
                tr("Samples (invented data)"),
                [(tr(words), partial(open_sample, name)) for name, words in SAMPLES.items()],
            ),
        ]
        if recent := preferences.recent_files()[:4]:
            parts.append(_links(tr("Recent files"), [(path.name, partial(open_file, path)) for path in recent]))
        card = Card()
        card.setLayout(column(*parts, margin=36, spacing=22))
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))


def _links(heading: str, links: Sequence[tuple[str, Callable[[], object]]]) -> QLayout:
    layout = column(label(heading, "heading"), spacing=3)
    for text, chosen in links:
        layout.addWidget(button(text, chosen, "link"), alignment=Qt.AlignmentFlag.AlignLeft)
    return layout
