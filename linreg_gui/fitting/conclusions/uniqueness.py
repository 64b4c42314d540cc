"""Why an answer is not unique, and which term to spare."""

from collections import Counter
from collections.abc import Sequence

from linreg_gui.base.i18n import MOST_CITED
from linreg_gui.base.notices import Facts, Fix, Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.fixes import UNSCALED_ANSWER, DropTerms, SetOption
from linreg_gui.project.spec import Spec

_MOST_DEPENDENCIES, _MOST_TRIED = 5, 4
# With more unknowns than this beyond the rows, which of them to drop would be too arbitrary.
_MOST_TO_DROP = 10
_USE_RIDGE = SetOption("penalty", Penalty(PenaltyKind.RIDGE), later("Use ridge"))


def _remedies(facts: Facts) -> list[Fix]:
    """Each makes this part of the answer unique."""
    fixes: list[Fix] = []
    if facts["drop"]:
        fixes.append(facts["drop"])
    if "unknowns" in facts:
        fixes.append(_USE_RIDGE)
    return fixes


def _remedies_or_pinv(facts: Facts) -> list[Fix]:
    first, *others = _remedies(facts)
    return [first, UNSCALED_ANSWER, *others]


MORE_TERMS_THAN_ROWS = NoticeKind(
    "more_terms_than_rows",
    Severity.WARNING,
    later(
        "The answer is not unique: there are more unknowns ({unknowns}) than rows ({rows}). For {columns} the "
        "values shown are one choice among many, which depends on the scaling."
    ),
    _remedies_or_pinv,
)
DEPENDENT_COLUMNS = NoticeKind(
    "dependent_columns",
    Severity.WARNING,
    later(
        "The answer is not unique: each of {columns} follows from the others, so their effects can't be told apart. "
        "The values shown are one choice among many, which depends on the scaling."
    ),
    _remedies_or_pinv,
)
CONSTANT_COLUMN = NoticeKind(
    "constant_column",
    Severity.WARNING,
    later("The answer is not unique: {columns} is constant, so its effect can't be measured."),
    _remedies,
)
PINV_ANSWER = NoticeKind(
    "pinv_answer",
    Severity.WARNING,
    later(
        "Unscaled, the exact answer is the one that pinv gives: the shortest θ. For {columns}, many other values fit "
        "equally well."
    ),
    _remedies,
)


def when_unscaled(notice: Notice) -> Notice:
    """A notice that offers pinv's answer gives way to one that explains it."""
    if notice.kind in (MORE_TERMS_THAN_ROWS, DEPENDENT_COLUMNS):
        return PINV_ANSWER(**notice.params)
    return notice


def uniqueness_notices(sample: Sample, dependencies: Sequence[tuple[int, ...]]) -> list[Notice]:
    """`dependencies` are groups of coefficients whose columns cancel out."""
    if sample.spec.penalty:
        return []
    terms, notices = sample.terms, []
    if terms.unknowns > len(sample):
        places = range(len(terms.expressions))
        names = [terms.label(at) for at in places[:MOST_CITED]]
        drop = _down_to_the_rows(sample)
        notices.append(MORE_TERMS_THAN_ROWS(unknowns=terms.unknowns, rows=len(sample), columns=names, drop=drop))
    for group in dependencies[:_MOST_DEPENDENCIES]:
        if len(group) <= len(sample):
            involved = [coefficient - terms.intercept for coefficient in group if coefficient >= terms.intercept]
            kind = DEPENDENT_COLUMNS if len(involved) > 1 else CONSTANT_COLUMN
            drop = _dropping(sample, [_spare(sample, sample.spec, involved)])
            notices.append(kind(columns=_names(sample, involved), drop=drop))
    return notices


def _names(sample: Sample, involved: Sequence[int]) -> list[str]:
    """In a list that would be cut short, a category's levels go by its name, so as not to crowd out the others."""
    terms = sample.terms
    if len(involved) < MOST_CITED:
        return [terms.label(at) for at in involved]
    origins = dict.fromkeys(terms.origins[at] for at in involved)
    if len(origins) == 1:
        return [terms.label(at) for at in involved]
    return [origin.text(terms.column_names) for origin in origins]


def _down_to_the_rows(sample: Sample) -> DropTerms | None:
    """As many terms as leave no more unknowns than rows."""
    terms, spec = sample.terms, sample.spec
    if terms.unknowns > len(sample) + _MOST_TO_DROP:
        return None
    dropped, left = [], list(range(len(terms.expressions)))
    while len(left) + terms.intercept > len(sample):
        dropped.append(_spare(sample, spec, left))
        spec = spec.without_terms(dropped[-1])
        remaining = set(spec.terms)
        left = [at for at in left if terms.origins[at] in remaining]
    return _dropping(sample, dropped) if left else None


def _spare(sample: Sample, spec: Spec, candidates: Sequence[int]) -> Expression:
    """The last of the terms that take the fewest others along."""
    origins = sample.terms.origins
    column_counts = Counter(origins)
    columns_lost = {}
    for at in reversed(candidates[-_MOST_TRIED:]):
        origin = origins[at]
        columns_lost[origin] = sum(column_counts[term] for term in _lost(spec, [origin]))
        if columns_lost[origin] == 1:
            break
    return min(columns_lost, key=columns_lost.__getitem__)


def _dropping(sample: Sample, dropped: Sequence[Expression]) -> DropTerms:
    in_use = set(sample.terms.origins)
    names = (term.text(sample.table.names) for term in _lost(sample.spec, dropped) if term in in_use)
    return DropTerms(tuple(dropped), tuple(names))


def _lost(spec: Spec, dropped: Sequence[Expression]) -> list[Expression]:
    left = set(spec.without_terms(*dropped).terms)
    return [term for term in spec.terms if term not in left]
