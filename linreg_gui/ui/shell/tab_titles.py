"""The tabs, which the menu names before they exist."""

from linreg_gui.base.phrases import later

TAB_TITLES = (
    later("Compare"),
    later("Explain"),
    later("Statistics"),
    later("Check"),
    later("Predict"),
    later("How it works"),
)
