"""How do the coefficients and the error on new rows change with the penalty's strength?"""

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.strength import StrengthCurves
from linreg_gui.wording.families import family_words
from linreg_gui.wording.method import about_the_penalty
from linreg_gui.wording.sections.base import Section, paragraph
from linreg_gui.wording.terms import term_name

_MOST_CURVES, _MOST_IN_LEGEND = 60, 7


def penalty_section(fitted: Fitted) -> Section:
    sample, path, penalty = fitted.sample, fitted.analysis.strengths, fitted.analysis.penalty
    assert path is not None and penalty is not None and penalty.strength
    largest_first = np.argsort(-np.abs(path.thetas).sum(axis=0), kind="stable")
    names = [term_name(sample.terms, at + sample.terms.intercept) for at in largest_first[:_MOST_CURVES].tolist()]
    coefficients = StrengthCurves(
        path.strengths,
        path.thetas.T[largest_first],
        names,
        legend=names[:_MOST_IN_LEGEND],
        in_use=penalty.strength,
        y_name=tr("θ in standard scaling"),
    )
    if sample.family.is_quadratic:
        error_name = family_words(sample).cross_validated_name(sample.target.name)
    else:
        error_name = tr("Cross-validated root mean deviance")
    errors = StrengthCurves(
        path.strengths,
        np.array([path.errors, path.errors + path.margins, path.errors - path.margins]),
        [error_name, tr("One standard error above"), tr("One standard error below")],
        legend=[tr("With one standard error on each side")],
        in_use=penalty.strength,
        y_name=error_name,
    )
    return Section(
        tr("Penalty"),
        {
            "strength": paragraph(about_the_penalty(fitted)),
            "coefficients": Picture(tr("Coefficients"), coefficients, is_the_answer=True),
            "errors": Picture(tr("Error on new rows"), errors, is_the_answer=True),
        },
    )
