"""The figures that sum up a fit in a few words: how good it is, and how many rows it has."""

import math

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.families import family_words
from linreg_gui.wording.glossary import GLOSSARY


def r2_name(fitted: Fitted) -> str:
    return family_words(fitted.sample).r2_name(fitted.sample.terms.intercept)


def r2_number(fitted: Fitted) -> str:
    return numerals.rounded(fitted.r2, numerals.digits_below_one(fitted.r2, 4))


def r2_text(fitted: Fitted) -> str:
    """The one figure for how good the fit is: R², or what stands for it in the family."""
    if math.isnan(auc := _auc(fitted)):
        return f"{r2_name(fitted)} = {r2_number(fitted)}"
    return f"{tr('AUC on new rows')} = {numerals.rounded(auc, numerals.digits_below_one(auc, 3))}"


def about_r2_text(fitted: Fitted) -> str:
    has_intercept = fitted.sample.terms.intercept
    if fitted.sample.family.is_quadratic:
        return tr(GLOSSARY["R²" if has_intercept else "R² (uncentred)"])
    if math.isnan(_auc(fitted)):
        return tr(GLOSSARY["Deviance explained" if has_intercept else "Deviance explained (no intercept)"])
    return tr(GLOSSARY["AUC on new rows"])


def _auc(fitted: Fitted) -> float:
    """A straight line keeps its R², and an unfinished run has not been tried on new rows."""
    if fitted.sample.family.is_quadratic or fitted.inference is None or fitted.analysis.ranking is None:
        return math.nan
    return fitted.analysis.ranking.auc


def rows_used_text(sample: Sample) -> str:
    return tr("{used} of {total} rows used", used=len(sample), total=sample.rows_total)
