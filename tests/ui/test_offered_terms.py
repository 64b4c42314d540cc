import numpy as np

from linreg_gui.ui.overview.terms_menu import TermsMenu
from tests.helpers import as_csv


def items_under(menu, *path):
    for title in path:
        menu = next(action.menu() for action in menu.actions() if action.text() == title)
    return [action.text() for action in menu.actions()]


def test_add_terms_offers_no_curve_that_the_values_cannot_carry(user):
    x, noise = np.random.default_rng(0).normal(size=(2, 36))
    user.open(as_csv(x=x, shift=np.resize([1, 2], 36), dose=np.resize([1, 3, 9], 36), y=x + noise))
    menu = user.window.findChild(TermsMenu)
    menu.aboutToShow.emit()
    assert items_under(menu, "Powers", "shift") == ["1"]
    assert items_under(menu, "Powers", "dose") == ["1", "2"]
    assert len(items_under(menu, "Powers", "x")) == 10
    assert items_under(menu, "Logarithm", "shift") == ["Use only ln(shift)"]
