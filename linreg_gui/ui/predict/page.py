"""The Predict workspace."""

from linreg_gui.base.i18n import tr
from linreg_gui.state.document import Document
from linreg_gui.state.view import Page
from linreg_gui.ui.kit.pages import TabbedPage
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.predict.backwards import BackwardsPage
from linreg_gui.ui.predict.contributions import ContributionsPage
from linreg_gui.ui.predict.future import FuturePage
from linreg_gui.ui.predict.new_rows import NewRowsPage
from linreg_gui.ui.predict.what_if import WhatIfPage
from linreg_gui.ui.predict.why import WhyPage


class PredictPage(TabbedPage):
    def __init__(self, document: Document, playback: Playback) -> None:
        parts = {
            "what_if": WhatIfPage(document, playback),
            "new_rows": NewRowsPage(document, playback),
            "why": WhyPage(document, playback),
            "contributions": ContributionsPage(document, playback),
            "backwards": BackwardsPage(document, playback),
            "future": FuturePage(document, playback),
        }
        super().__init__(document, Page.PREDICT, tr("Ways to predict"), parts)
