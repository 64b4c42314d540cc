"""What is said of a new row's weight."""

from collections.abc import Mapping

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample.reliability import Reliability


def weight_name(reliability: Reliability) -> str:
    return tr("Weight ({name})", name=reliability.feature.name)


def assumed_weight(reliability: Reliability) -> str:
    return tr("The interval assumes a weight of {weight}.", weight=reliability.assumed)


def about_the_weight(fitted: Fitted, point: Mapping[int, float]) -> str:
    """Empty unless the weight is assumed at this point."""
    reliability = fitted.reliability
    return assumed_weight(reliability) if reliability and reliability.is_assumed_at(point) else ""
