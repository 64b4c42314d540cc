"""The coefficients come first, and nothing is handed over before their errors."""

import threading

import pytest

from linreg_gui.fitting import results


@pytest.fixture
def held_back(user, monkeypatch):
    """The conclusions of the next fit wait until the event is set."""
    user.open("x,y\n1,3.1\n2,4.9\n3,7.2\n4,8.8\n")
    release, work_out = threading.Event(), results._work_out_conclusions
    monkeypatch.setattr(results, "_work_out_conclusions", lambda exact: (release.wait(30), work_out(exact)))
    table = user.table.table_model
    table.setData(table.index(3, 1), "10.8")
    user.bot.waitUntil(lambda: user.document.estimate is not None)
    yield release
    release.set()


def test_new_coefficients_show_while_their_errors_are_pending(user, held_back):
    (_, *intercept), (_, *slope) = user.see("Coefficients").listing.rows
    assert (intercept, slope) == ([pytest.approx(0.15), "…", "…"], [pytest.approx(2.54), "…", "…"])
    assert "pending" in user.screen()
    assert not any(user.window.commands.actions[name].isEnabled() for name in ("workbook", "report", "coefficients"))
    held_back.set()
    user.settle()
    assert "pending" not in user.screen()
    assert user.see("Coefficients").listing.rows[1][1:3] == pytest.approx((2.54, 0.29), abs=0.01)
    assert user.window.commands.actions["workbook"].isEnabled()


def test_coefficients_of_data_that_have_changed_again_are_not_shown(user, held_back):
    user.document.undo()
    assert user.document.estimate is None
    assert "pending" not in user.screen()
    held_back.set()
    user.settle()
    assert user.document.fresh.exact.coefficients[1] == pytest.approx(1.94)
