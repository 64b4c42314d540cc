"""The setting for more digits in every table of estimates."""

from psygnal import SignalInstance

from linreg_gui.base import digits
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit import preferences

TITLE = later("More digits")
changed = SignalInstance((bool,))


def recall() -> None:
    digits.setting.wants_more = preferences.recall("digits", "warranted") == "more"


def toggle() -> None:
    digits.setting.wants_more = not digits.setting.wants_more
    preferences.remember("digits", "more" if digits.setting.wants_more else "warranted")
    changed.emit(digits.setting.wants_more)
