"""Why an answer is not unique, and which term to spare."""

from collections import Counter
from collections.abc import Sequence

from linreg_gui.base.notices import Facts, Fix, Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.project.fixes import UNSCALED_ANSWER, DropTerm, SetOption

_MOST_NAMED, _MOST_DEPENDENCIES, _MOST_TRIED = 7, 5, 4
# With more unknowns than this beyond the rows, dropping them one by one would lead nowhere.
_MOST_TO_DROP = 10


def _drop(facts: Facts) -> list[Fix]:
    return [facts["drop"], UNSCALED_ANSWER]


def _drop_or_penalise(facts: Facts) -> list[Fix]:
    ridge = SetOption("penalty", Penalty(PenaltyKind.RIDGE), later("Use ridge"))
    if facts["unknowns"] > facts["rows"] + _MOST_TO_DROP:
        return [UNSCALED_ANSWER, ridge]
    return [*_drop(facts), ridge]


MORE_TERMS_THAN_ROWS = NoticeKind(
    "more_terms_than_rows",
    Severity.WARNING,
    later(
        "The answer is not unique: there are more unknowns ({unknowns}) than rows ({rows}). For {columns} the "
        "shortest θ is shown: one choice among many, which depends on the scaling."
    ),
    _drop_or_penalise,
)
DEPENDENT_COLUMNS = NoticeKind(
    "dependent_columns",
    Severity.WARNING,
    later(
        "The answer is not unique: each of {columns} follows from the others, so their effects can't be told apart. "
        "The shortest θ is shown: one choice among many, which depends on the scaling."
    ),
    _drop,
)
CONSTANT_COLUMN = NoticeKind(
    "constant_column",
    Severity.WARNING,
    later("The answer is not unique: {columns} is constant, so its effect can't be measured."),
    _drop,
)


def uniqueness_notices(sample: Sample, dependencies: Sequence[tuple[int, ...]]) -> list[Notice]:
    """`dependencies` are groups of coefficients whose columns cancel out."""
    if sample.spec.penalty:
        return []
    terms, notices = sample.terms, []
    if terms.unknowns > len(sample):
        places = range(len(terms.expressions))
        names = [terms.label(at) for at in places[:_MOST_NAMED]]
        drop = _spare(sample, places)
        notices.append(MORE_TERMS_THAN_ROWS(unknowns=terms.unknowns, rows=len(sample), columns=names, drop=drop))
    for group in dependencies[:_MOST_DEPENDENCIES]:
        if len(group) <= len(sample):
            involved = [coefficient - terms.intercept for coefficient in group if coefficient >= terms.intercept]
            kind = DEPENDENT_COLUMNS if len(involved) > 1 else CONSTANT_COLUMN
            notices.append(kind(columns=[terms.label(at) for at in involved], drop=_spare(sample, involved)))
    return notices


def _spare(sample: Sample, candidates: Sequence[int]) -> DropTerm:
    """The last of the terms that take the fewest others along."""
    spec, origins = sample.spec, sample.terms.origins
    column_counts = Counter(origins)
    lost_with = {}
    for at in reversed(candidates[-_MOST_TRIED:]):
        origin = origins[at]
        left = set(spec.without_terms(origin).terms)
        lost_with[origin] = [term for term in spec.terms if term not in left and column_counts[term]]
        if lost_with[origin] == [origin] and column_counts[origin] == 1:
            break
    best = min(lost_with, key=lambda origin: sum(column_counts[term] for term in lost_with[origin]))
    return DropTerm(best, tuple(term.text(sample.table.names) for term in lost_with[best]))
