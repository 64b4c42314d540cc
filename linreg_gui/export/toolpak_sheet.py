"""The regression output of Excel's Analysis ToolPak, cell for cell, with classical errors."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.export.sheets import Book
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.results import Results
from linreg_gui.model.inference import Inference
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.families import family_words
from linreg_gui.wording.listing import Value
from linreg_gui.wording.method import about_the_choices, errors_name
from linreg_gui.wording.terms import term_names

_Rows = list[Sequence[Value]]
# Counted from 0: those of the statistics, of the ANOVA and of the coefficients.
_HEADING_ROWS = (2, 10, 15)


def add_toolpak_sheet(book: Book, results: Results) -> None:
    """Only least squares with tests has one. A row's labels are translated together, as Excel has words of its own."""
    fitted, inference = results.fitted, results.fitted.classical
    if inference is None or not results.sample.spec.has_tests or not results.sample.family.is_quadratic:
        return
    title, statistics, variance, intercept = tr("SUMMARY OUTPUT|Regression Statistics|ANOVA|Intercept").split("|")
    rows: _Rows = [[title], [], [statistics, ""], *_statistics(fitted, inference)]
    rows += [[], [variance], *_anova(inference)]
    rows += [[], *_coefficients(fitted, inference, intercept)]
    rows += [[], *([line] for line in _remarks(results))]
    sheet = book.sheet(tr("ToolPak"), first_width=26, width=21)
    ruled = book.style(italic=True, top=2, bottom=1, align="center")
    for row, values in enumerate(rows):
        if row in _HEADING_ROWS:
            book.write_row(sheet, row, values, ruled)
            for column, heading in enumerate(values):
                if not heading:
                    sheet.write_blank(row, column, None, ruled)
        else:
            book.write_row(sheet, row, values)


def _statistics(fitted: Fitted, inference: Inference) -> _Rows:
    observations = inference.anova.model_df + inference.anova.residual_df + fitted.sample.terms.intercept
    names = tr("Multiple R|R Square|Adjusted R Square|Standard Error|Observations").split("|")
    figures = math.sqrt(inference.r2), inference.r2, inference.adjusted_r2, inference.residual_sd, observations
    return list(zip(names, figures, strict=True))


def _anova(inference: Inference) -> _Rows:
    anova = inference.anova
    regression, residual, total = tr("Regression|Residual|Total").split("|")
    return [
        tr("|df|SS|MS|F|Significance F").split("|"),
        [regression, anova.model_df, anova.model_ss, anova.model_ms, anova.f, anova.p],
        [residual, anova.residual_df, anova.residual_ss, anova.residual_ms],
        [total, anova.model_df + anova.residual_df, anova.total_ss],
    ]


def _coefficients(fitted: Fitted, inference: Inference, intercept: str) -> _Rows:
    """Excel gives the interval twice, and an intercept of 0 to a model that has none."""
    interval = inference.low, inference.high
    columns = fitted.coefficients, inference.std_errors, inference.t, inference.p, *interval, *interval
    names, figures = term_names(fitted.sample.terms), np.column_stack(columns).tolist()
    if fitted.sample.terms.intercept:
        names[0] = intercept
    else:
        names, figures = [intercept, *names], [[0], *figures]
    headings = tr("|Coefficients|Standard Error|t Stat|P-value|Lower 95%|Upper 95%|Lower 95.0%|Upper 95.0%").split("|")
    return [headings, *([name, *values] for name, values in zip(names, figures, strict=True))]


def _remarks(results: Results) -> list[str]:
    contrast = ""
    if results.exact.analysis.errors.kind != ErrorKind.CLASSICAL:
        words = later("These are classical errors, as Excel gives them. The other sheets use: {kind}.")
        contrast = tr(words, kind=errors_name(results.exact))
    scale = family_words(results.sample).about_the_fit_scale(results.sample.target.name)
    return [contrast, *about_the_choices(results.exact), scale]
