"""The regression output of Excel's Analysis ToolPak, cell for cell, with classical errors."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.export.sheets import Book
from linreg_gui.fitting.results import Results
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.families import family_words
from linreg_gui.wording.listing import Value
from linreg_gui.wording.method import about_the_choices, errors_name
from linreg_gui.wording.terms import term_names


def add_toolpak_sheet(book: Book, results: Results) -> None:
    """A model without tests has none. A row's labels are translated together, as Excel has words of its own."""
    fitted, terms, found = results.fitted, results.sample.terms, results.fitted.classical
    if found is None or not results.sample.spec.has_tests:
        return
    anova, sheet = found.anova, book.sheet("ToolPak", first_width=26, width=21)
    title, statistics, variance, intercept = tr("SUMMARY OUTPUT|Regression Statistics|ANOVA|Intercept").split("|")
    observations = anova.model_df + anova.residual_df + terms.intercept
    figures = math.sqrt(found.r2), found.r2, found.adjusted_r2, found.residual_sd, observations
    sources: list[list[Value]] = [
        [anova.model_df, anova.model_ss, anova.model_ms, anova.f, anova.p],
        [anova.residual_df, anova.residual_ss, anova.residual_ms],
        [anova.model_df + anova.residual_df, anova.total_ss],
    ]
    columns = fitted.coefficients, found.std_errors, found.t, found.p, found.low, found.high, found.low, found.high
    coefficients = [[0]] * (not terms.intercept) + np.column_stack(columns).tolist()
    names = [intercept, *term_names(terms)[terms.intercept :]]
    contrast = tr(
        "These are classical errors, as Excel gives them. The other sheets use: {kind}.",
        kind=errors_name(results.exact),
    )
    rows: list[Sequence[Value]] = [
        [title],
        [],
        [statistics, ""],
        *zip(tr("Multiple R|R Square|Adjusted R Square|Standard Error|Observations").split("|"), figures, strict=True),
        [],
        [variance],
        tr("|df|SS|MS|F|Significance F").split("|"),
        *([name, *values] for name, values in zip(tr("Regression|Residual|Total").split("|"), sources, strict=True)),
        [],
        tr("|Coefficients|Standard Error|t Stat|P-value|Lower 95%|Upper 95%|Lower 95.0%|Upper 95.0%").split("|"),
        *([name, *values] for name, values in zip(names, coefficients, strict=True)),
        [],
        [contrast * (results.exact.analysis.errors.kind != ErrorKind.CLASSICAL)],
        *([line] for line in about_the_choices(results.exact)),
        [family_words(results.sample).about_the_fit_scale(results.sample.target.name)],
    ]
    ruled = book.style(italic=True, top=2, bottom=1, align="center")
    for row, values in enumerate(rows):
        is_heading = row in (2, 10, 15)
        book.write_row(sheet, row, values, ruled if is_heading else None)
        for at in (at for at, value in enumerate(values) if is_heading and not value):
            sheet.write_blank(row, at, None, ruled)
