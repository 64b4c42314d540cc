"""How well a yes/no target's chances rank new rows."""

import math

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.ranking import TOP_SHARE
from linreg_gui.fitting.conclusions.validation import Scheme
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.column_words import SIGNIFICANCE

# Each from this AUC upwards, after Hosmer and Lemeshow's rule of thumb.
_GRADES = (
    (0.9, later("It ranks {rows} very well (AUC {auc}).")),
    (0.8, later("It ranks {rows} well (AUC {auc}).")),
    (0.7, later("It ranks {rows} fairly well (AUC {auc}).")),
    (0.0, later("It ranks {rows} only a little better than chance (AUC {auc}).")),
)
_FEWEST_IN_THE_TOP = 3
_NEARLY_ALL = 0.99


def answer_names(sample: Sample) -> tuple[str, str]:
    """No and yes, as "Left = yes"."""
    no, yes = (f"{sample.target.name} = {answer}" for answer in sample.answers or "01")
    return no, yes


def ranks_beyond_chance(fitted: Fitted) -> bool:
    """With few kinds of row, leaving one out hardly changes their order, so the model must pass its own test too."""
    analysis = fitted.analysis
    assert analysis.ranking is not None
    fails_its_test = analysis.validation.scheme == Scheme.ROWS and analysis.overall_p >= SIGNIFICANCE
    return analysis.ranking.beats_chance and not fails_its_test


def about_the_ranking(fitted: Fitted) -> list[str]:
    """Empty unless new rows could be ranked."""
    ranking = fitted.analysis.ranking
    if ranking is None or math.isnan(ranking.auc):
        return []
    auc = numerals.fixed(ranking.auc, numerals.digits_below_one(ranking.auc, 2), grouped=False)
    if not ranks_beyond_chance(fitted):
        if ranking.auc >= _GRADES[-2][0]:
            return [tr("There are too few rows to tell how well it ranks new ones (AUC {auc}).", auc=auc)]
        return [tr("It ranks {rows} no better than chance could (AUC {auc}).", rows=_new_rows(fitted), auc=auc)]
    grade = next(words for least, words in _GRADES if round(ranking.auc, 2) >= least)
    said = [tr(grade, rows=_new_rows(fitted), auc=auc)]
    if TOP_SHARE * ranking.count >= _FEWEST_IN_THE_TOP:
        top, overall = map(_share_text, (ranking.rate_in_top(), ranking.rate))
        words = later("In the top tenth, {top} have {yes}, against {overall} of all rows.")
        said.append(tr(words, top=top, yes=answer_names(fitted.sample)[1], overall=overall))
    return said


def _share_text(share: float) -> str:
    is_nearly_all = _NEARLY_ALL < round(share, 9) < 1
    return numerals.percent(share, numerals.digits_below_one(share, 2) if is_nearly_all else 2)


def _new_rows(fitted: Fitted) -> str:
    analysis = fitted.analysis
    if analysis.validation.scheme == Scheme.GROUPS:
        return tr("the rows of a new {group}", group=analysis.dependence.groupings[0].column.name)
    if analysis.validation.scheme == Scheme.FORWARD and not analysis.dependence.is_order_unknown:
        return tr("later rows")
    return tr("new rows")
