"""The result as a readable table for a terminal."""

import unicodedata

from linreg_gui import numerals
from linreg_gui.analysis import tables
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.verdicts import verdict
from linreg_gui.export.equation import equation_text


def plain_text(results: Results) -> str:
    ending = verdict(results.study, results.run)
    if results.run.status == "diverged":
        return ending
    listings = [
        tables.coefficient_listing(results),
        tables.anova_listing(results),
        tables.prediction_listing(results.study),
    ]
    fit = "\n".join(f"{name}: {tables.shown(value)}" for name, value in tables.fit_listing(results).rows)
    parts = [
        equation_text(results, numerals.rounded, most=20),
        *(_aligned(one) for one in listings if one.rows),
        fit,
        ending,
    ]
    return "\n\n".join(parts)


def _aligned(listing: tables.Listing) -> str:
    rows = [[tables.shown(value) for value in row] for row in (listing.headings, *listing.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for first, *others in rows:
        padded = (" " * (width - _width(text)) + text for text, width in zip(others, widths[1:], strict=True))
        lines.append("  ".join([first + " " * (widths[0] - _width(first)), *padded]).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in text)
