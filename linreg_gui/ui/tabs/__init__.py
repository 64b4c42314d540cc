"""The tabs under the table."""

from linreg_gui.i18n import later

TAB_TITLES = (
    later("Compare"),
    later("Explain"),
    later("Statistics"),
    later("Check"),
    later("Predict"),
    later("How it works"),
)
