"""The result as a readable table for a terminal."""

import unicodedata

from linreg_gui.base import numerals
from linreg_gui.fitting.results import Results
from linreg_gui.model.run import Status
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.listing import Listing, shown
from linreg_gui.wording.predictions import prediction_listing
from linreg_gui.wording.runs import verdict
from linreg_gui.wording.tables import anova_listing, coefficient_listing, fit_listing


def plain_text(results: Results) -> str:
    ending = verdict(results.lab, results.lab.run)
    if results.lab.run.status == Status.DIVERGED:
        return ending
    listings = [
        coefficient_listing(results),
        anova_listing(results.fitted),
        prediction_listing(results.fitted),
    ]
    fit = "\n".join(f"{name}: {shown(value)}" for name, value in fit_listing(results).rows)
    parts = [
        equation_text(results.fitted, numerals.rounded, most=20),
        *(_aligned(one) for one in listings if one.rows),
        fit,
        ending,
    ]
    return "\n\n".join(parts)


def _aligned(listing: Listing) -> str:
    rows = [[shown(value) for value in row] for row in (listing.headings, *listing.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for first, *others in rows:
        padded = (" " * (width - _width(text)) + text for text, width in zip(others, widths[1:], strict=True))
        lines.append("  ".join([first + " " * (widths[0] - _width(first)), *padded]).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in text)
