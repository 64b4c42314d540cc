"""Why a table gives no sample to fit."""

from linreg_gui.base.notices import Facts, Fix, NoticeKind, Severity
from linreg_gui.base.phrases import later, later_n
from linreg_gui.data.fixes import ShowCell
from linreg_gui.data.reading.notices import read_as
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.log import LOG
from linreg_gui.model.families.poisson import POISSON
from linreg_gui.project.fixes import USE_LOGISTIC, USE_POISSON, RemoveTransform, ReplaceTransform, SetOption, UseFamily


def _instead_of_a_term(facts: Facts) -> list[Fix]:
    term = facts["term"]
    return [*(ReplaceTransform(term, other, name) for other, name in facts["stand_ins"]), RemoveTransform(term)]


def _instead_of_a_log_target(facts: Facts) -> list[Fix]:
    as_it_is = UseFamily(LINEAR.name, later("Use the column as it is"))
    return [as_it_is] if facts["has_negatives"] else [USE_POISSON, as_it_is]


BLANK_TABLE = NoticeKind(
    "blank_table", Severity.REFUSAL, later("Type or paste your data into the table, and the result appears here.")
)
NO_NUMERIC_COLUMN = NoticeKind(
    "no_numeric_column",
    Severity.REFUSAL,
    later(
        "No column holds numbers, so there is nothing to predict. Check the separator, the header row and the "
        "columns' types."
    ),
    read_as,
)
NO_TARGET = NoticeKind("no_target", Severity.REFUSAL, later("Choose the column to predict."))
TARGET_IS_TEXT = NoticeKind(
    "target_is_text",
    Severity.REFUSAL,
    later("“{column}” holds text with more than two values. Choose a column of numbers, or of yes and no."),
)
CONSTANT_TARGET = NoticeKind(
    "constant_target",
    Severity.REFUSAL,
    later(
        "“{column}” is constant: it has the same value in every row used, so there is nothing to predict. Choose "
        "another column."
    ),
)
NO_FEATURES = NoticeKind(
    "no_features",
    Severity.REFUSAL,
    later("There is no feature to predict “{column}” from. Choose at least one other column that varies."),
)
TOO_FEW_ROWS = NoticeKind(
    "too_few_rows", Severity.REFUSAL, later("There are too few rows ({count}). A fit needs at least 2: add rows.")
)
TOO_FEW_COMPLETE_ROWS = NoticeKind(
    "too_few_complete_rows",
    Severity.REFUSAL,
    later(
        "Too few rows ({count}) have a usable value in every column used. In {columns}, fill in the blanks or check "
        "the column's type; or don't use it."
    ),
)
TOO_MANY_LEVELS = NoticeKind(
    "too_many_levels",
    Severity.REFUSAL,
    later(
        "“{column}” has more than {limit} different values, which is the limit for categories. Don't use it, or group "
        "its values."
    ),
)
LOG_NOT_POSITIVE = NoticeKind(
    "log_not_positive",
    Severity.REFUSAL,
    later_n(
        "A logarithm needs values above 0, but “{column}” is 0 or less in row {rows}. Leave the row out, or remove "
        "the logarithm. For a 0, ln(1 + x) or the square root can take its place.",
        "A logarithm needs values above 0, but “{column}” is 0 or less in {count} rows ({rows}). Remove the "
        "logarithm. For zeros, ln(1 + x) or the square root can take its place.",
    ),
    _instead_of_a_term,
)

TERM_UNDEFINED = NoticeKind(
    "term_undefined",
    Severity.REFUSAL,
    later("{name} can't be calculated for the values in rows {rows}. Leave them out, or remove the term."),
    LOG_NOT_POSITIVE.fixes,
)

LOG_TARGET_NOT_POSITIVE = NoticeKind(
    "log_target_not_positive",
    Severity.REFUSAL,
    later(
        "A logarithm needs values above 0, but the target “{column}” is 0 or less in rows {rows}. Predict it as it "
        "is. If none is negative, Poisson regression gives effects in percent, too."
    ),
    _instead_of_a_log_target,
)
_USE_A_LINE = UseFamily(LINEAR.name, later("Fit a straight line"))
NEGATIVE_COUNT = NoticeKind(
    "negative_count",
    Severity.REFUSAL,
    later(
        "A count can't be below 0, but the target “{column}” is negative in some rows ({rows}). Correct them, or "
        "fit a line."
    ),
    lambda _: [_USE_A_LINE],
)
MORE_THAN_TWO_ANSWERS = NoticeKind(
    "more_than_two_answers",
    Severity.REFUSAL,
    later(
        "A chance needs a target with two values, such as yes and no, but “{column}” has more, among them {values}. "
        "Correct the others, or fit a line to the numbers."
    ),
    lambda _: [_USE_A_LINE],
)
STRAY_ANSWER = NoticeKind(
    "stray_answer",
    Severity.REFUSAL,
    later_n(
        "“{column}” must have two values, but row {rows} has a third: “{text}”. Correct it, or leave the row out.",
        "“{column}” must have two values, but {count} rows ({rows}) have others, such as “{text}”. Correct them, or "
        "leave them out.",
    ),
    lambda facts: [ShowCell(*facts["cell"])],
)
ONE_ANSWER = NoticeKind(
    "one_answer",
    Severity.REFUSAL,
    later("In every row used, “{column}” is {answer}. To tell yes from no, there must be rows with each answer."),
)
ANSWERS_ARE_NO_AMOUNTS = NoticeKind(
    "answers_are_no_amounts",
    Severity.REFUSAL,
    later("“{column}” holds answers, not amounts, so it has no logarithm and can't be counted. Predict their chance."),
    lambda _: [USE_LOGISTIC],
)
TARGET_REFUSALS = {LOG.name: LOG_TARGET_NOT_POSITIVE, POISSON.name: NEGATIVE_COUNT}
"""By family, for a target that it doesn't admit."""
BAD_WEIGHTS = NoticeKind(
    "bad_weights",
    Severity.REFUSAL,
    later("Weights must be numbers of 0 or more, and counts whole ones, but “{column}” has others in rows {rows}."),
    lambda _: [SetOption("weights", None, later("Use no weights"))],
)
FILTER_LEAVES_NOTHING = NoticeKind(
    "filter_leaves_nothing",
    Severity.REFUSAL,
    later("The filter's formula, {formula}, leaves too few rows ({count})."),
    lambda _: [SetOption("filter", None, later("Remove the filter"))],
)
