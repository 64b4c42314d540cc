"""The Model workspace."""

from functools import partial

from linreg_gui.base.i18n import tr
from linreg_gui.project.fixes import FIND_BETTER
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.state.view import Page
from linreg_gui.ui.kit.controls import button, menu_button
from linreg_gui.ui.kit.pages import TabbedPage, corner
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.model.check import CheckPage
from linreg_gui.ui.model.explain import ExplainPage
from linreg_gui.ui.model.groups import GroupsPage
from linreg_gui.ui.model.models import ModelsPage
from linreg_gui.ui.model.options import OptionsMenu
from linreg_gui.ui.model.over_time import OverTimePage
from linreg_gui.ui.model.penalty import PenaltyPage
from linreg_gui.ui.model.ranking import RankingPage
from linreg_gui.ui.model.statistics import StatisticsPage


class ModelPage(TabbedPage):
    def __init__(self, document: Document, playback: Playback) -> None:
        self.models = ModelsPage(document, playback)
        parts = {
            "explain": ExplainPage(document, playback),
            "check": CheckPage(document, playback),
            "statistics": StatisticsPage(document, playback),
            "ranking": RankingPage(document, playback),
            "groups": GroupsPage(document, playback),
            "over_time": OverTimePage(document, playback),
            "penalty": PenaltyPage(document, playback),
            "models": self.models,
        }
        super().__init__(document, Page.MODEL, tr("Views of the model"), parts)
        options = menu_button(tr("Options"), OptionsMenu(document, self))
        describe(options, tr("Options"), tr("Filter, kind of model, weights, standard errors, penalty."))
        self.tabs.setCornerWidget(corner(options, button(FIND_BETTER.label, partial(carry_out, FIND_BETTER, document))))
