"""A Unit reads typed text, shows a value, and gives its Excel format. `Column.unit` is the one to ask."""

from functools import lru_cache

from linreg_gui.data.parsing.headings import stated_symbol
from linreg_gui.data.parsing.symbols import SHARE_PLACES, currency_in, is_clock_unit, scale_of
from linreg_gui.data.units.base import Peers, Unit
from linreg_gui.data.units.measures import Measure, Money, Multiple
from linreg_gui.data.units.shares import CountedShare, Share
from linreg_gui.data.units.times import Clock, Dates

__all__ = ["DATES", "PERCENT", "PLAIN", "Peers", "Unit", "unit_named", "unit_stated"]

PLAIN, PERCENT, DATES = Unit(), Share("%"), Dates()


@lru_cache(maxsize=1024)
def unit_named(name: str, is_stated: bool = False) -> Unit:
    if not name:
        return PLAIN
    if name in SHARE_PLACES:
        return CountedShare(name, is_stated) if is_stated else Share(name)
    if is_clock_unit(name):
        return Clock(name)
    if currency_in(name):
        return Money(name, is_stated)
    return Multiple(name, is_stated) if scale_of(name).power else Measure(name, is_stated)


def unit_stated(*headings: str) -> Unit:
    """That of the first heading that states one."""
    return unit_named(next(filter(None, map(stated_symbol, filter(None, headings))), ""), is_stated=True)
