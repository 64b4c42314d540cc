"""The Model workspace."""

from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.state.document import Document
from linreg_gui.state.view import Page
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.layout import column
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.pages import PARTS, tabs_of
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.model.check import CheckPage
from linreg_gui.ui.model.explain import ExplainPage
from linreg_gui.ui.model.statistics import StatisticsPage


class ModelPage(QWidget):
    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__()
        self.parts: dict[str, ResultPage] = {
            "explain": ExplainPage(document, playback),
            "check": CheckPage(document, playback),
            "statistics": StatisticsPage(document, playback),
        }
        self.tabs = tabs_of(tr("Views of the model"), self.parts, PARTS[Page.MODEL])
        keep(document, "model tab", self.tabs)
        self.setLayout(column(self.tabs))

    @property
    def areas(self) -> list[QWidget]:
        return [self.tabs.tabBar(), *self.parts.values()]

    def enter(self) -> None:
        list(self.parts.values())[self.tabs.currentIndex()].enter()
