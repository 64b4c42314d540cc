"""Where another family would suit the target better than the straight line that it has."""

import numpy as np

from linreg_gui.base.i18n import trn
from linreg_gui.base.notices import Fix, Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.roles.headings import sounds_signed
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.linear_chance import LINEAR_CHANCE
from linreg_gui.project.families import are_two_answers
from linreg_gui.project.fixes import USE_LOGISTIC, USE_POISSON, UseFamily

LINE_FOR_TWO_ANSWERS = NoticeKind(
    "line_for_two_answers",
    Severity.WARNING,
    later("“{column}” has two answers, but is fitted by a straight line. Logistic regression suits chances better."),
    lambda _: [USE_LOGISTIC, UseFamily(LINEAR_CHANCE.name, later("Keep the straight line"))],
)
# As a share of the target's mean: a prediction that is less far below zero is as good as zero.
_NOTABLY_NEGATIVE = 0.01


def family_notices(sample: Sample) -> list[Notice]:
    """A line that was chosen for a chance goes by its own name, and is not asked about."""
    only_stands_in = sample.family is LINEAR_CHANCE and sample.spec.family == LINEAR.name
    if only_stands_in and are_two_answers(sample.actual):
        return [LINE_FOR_TWO_ANSWERS(column=sample.target.name)]
    return []


def family_suggestions(fitted: Fitted) -> list[tuple[str, Fix]]:
    sample = fitted.sample
    if sample.family is not LINEAR or sample.target.kind != Kind.NUMBER:
        return []
    if are_two_answers(sample.actual):
        return [(LINE_FOR_TWO_ANSWERS(column=sample.target.name).text, USE_LOGISTIC)]
    if count := rows_below_zero(fitted):
        words = trn(
            "{target} is never negative, but the line falls below zero in one row. Poisson regression never does.",
            "{target} is never negative, but the line falls below zero in {count} rows. Poisson regression never does.",
            count,
            target=sample.target.name,
        )
        return [(words, USE_POISSON)]
    return []


def rows_below_zero(fitted: Fitted) -> int:
    """For which a straight line gives a negative count, or a negative amount of what is sometimes 0."""
    sample = fitted.sample
    if sample.family is not LINEAR or sample.target.kind != Kind.NUMBER:
        return 0
    stops_at_zero = sample.least_prediction == 0 or (sample.actual.min() == 0 and not sounds_signed(sample.target))
    if not stops_at_zero:
        return 0
    return int(np.count_nonzero(fitted.fitted_values < -_NOTABLY_NEGATIVE * sample.actual.mean()))
