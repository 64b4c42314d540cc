"""What a search or a penalty changed, in words."""

from collections.abc import Sequence

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.validation import Scheme
from linreg_gui.fitting.estimators.candidates import Aim, Contest, Offer, Rank
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.penalty import PenaltyKind
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.bends import Above, Hinge
from linreg_gui.project.expressions.column import Level
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.model import Model
from linreg_gui.wording.amounts import change_text, changed_words, step_of, target_gap
from linreg_gui.wording.equation import shown_terms
from linreg_gui.wording.families import family_words, fitted_name
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.terms import term_names, value_text

AIM_NAMES = {Aim.SIMPLER: later("Simpler"), Aim.RICHER: later("Richer"), Aim.STEADIER: later("Steadier")}
_RANK_NAMES = {
    Rank.BEST: later("Best"),
    Rank.TIE: later("Tie for best"),
    Rank.WORSE: later("Worse"),
    Rank.APART: later("Not comparable"),
}
PENALTY_NAMES = {PenaltyKind.RIDGE: later("Ridge"), PenaltyKind.LASSO: later("Lasso")}
FOLD_WORDS = {
    Scheme.ROWS: later("The rows were split into up to five parts, each predicted by a fit to the others."),
    Scheme.GROUPS: later("Each group was predicted by a fit without it."),
    Scheme.FORWARD: later("The later rows were predicted from the earlier ones only."),
}
_MOST_COMPARED = 300


def model_name(model: Model) -> str:
    return model.name or tr("My model")


def about_the_search(fitted: Fitted) -> list[str]:
    sample, search = fitted.sample, fitted.sample.spec.search
    if search is None:
        return []
    terms, start = sample.terms, set(search.start)
    dropped = [sample.table.names[key] for key in sample.spec.before_search.features if key not in terms.features]
    lines = []
    if dropped:
        lines.append(tr("Left out: {columns}.", columns=dropped))
    if sample.spec.family != search.family:
        lines.append(family_words(sample).about_being_chosen(sample.target.name))
    for at, origin in enumerate(terms.origins):
        if origin not in start:
            line = _about_added(sample, terms.expressions[at], float(fitted.coefficients[at + terms.intercept]))
            if line not in lines:
                lines.append(line)
    return lines


def _about_added(sample: Sample, term: Expression, coefficient: float) -> str:
    """Steps and levels say where a term applies, and its other factors what it does there."""
    features, where = sample.terms.features, _where_it_applies(sample, term)
    slopes = [factor for factor in term.factors if not isinstance(factor, Level | Above)]
    facts = {"where": where, "target": changed_words(sample)}
    if not slopes:
        return tr("Where {where}, {target} shifts by {amount}.", amount=change_text(sample, coefficient), **facts)
    name, *others = dict.fromkeys(features[factor.keys[0]].name for factor in slopes)
    if len(slopes) == 1 and not isinstance(slopes[0], Logarithm):
        step = step_of(sample, features[slopes[0].keys[0]])
        words = later("Where {where}, each rise of {step} in {name} changes {target} by a further {amount}.")
        return tr(words, step=step.words, name=name, amount=change_text(sample, coefficient * step.size), **facts)
    if others and where:
        return tr("Where {where}, the effect of {name} depends on {others}.", where=where, name=name, others=others)
    if others:
        return tr("The effect of {name} depends on {others}.", name=name, others=others)
    if where:
        return tr("Where {where}, {name} follows a curve.", where=where, name=name)
    return tr("{name} follows a curve.", name=name)


def _where_it_applies(sample: Sample, term: Expression) -> str:
    """Empty for a term that applies everywhere."""
    conditions = []
    for factor in term.factors:
        feature = sample.terms.features[factor.keys[0]]
        if isinstance(factor, Level):
            conditions.append(f"{feature.name} = {factor.name}")
        elif isinstance(factor, Above | Hinge):
            conditions.append(f"{feature.name} > {value_text(feature, factor.knot)}")
    return tr(" and ").join(dict.fromkeys(conditions))


def offer_sentences(offer: Offer) -> list[str]:
    """How it fares, and then what changed."""
    fitted, sample = offer.candidate.fitted, offer.current.fitted.sample
    errors = {"new": target_gap(sample, offer.candidate.error), "old": target_gap(sample, offer.current.error)}
    if offer.candidate.rank == Rank.BEST:
        lines = [tr("Off by {new} on new rows, against {old} for the current model.", **errors)]
    else:
        lines = [tr("Off by {new} on new rows, against {old} for the current model: a tie.", **errors)]
    penalty = fitted.analysis.penalty
    if penalty and penalty.kind == PenaltyKind.RIDGE:
        lines.append(tr("Ridge shrinks all coefficients a little, so that overlapping columns share their effect."))
    elif penalty:
        zeros, total = int((fitted.coefficients == 0).sum()), len(fitted.sample.terms.expressions)
        lines.append(
            tr("Lasso shrinks the coefficients, and sets {zeros} of {total} to zero.", zeros=zeros, total=total)
        )
    return lines + about_the_search(fitted)


def contest_listing(models: Sequence[Model], contest: Contest) -> Listing:
    fits = [contender.fitted for contender in contest.contenders]
    rows: list[list[Value]] = [[tr("Error on new rows"), *(contender.error for contender in contest.contenders)]]
    if len(fits) > 1:
        rows.append([tr("Outcome"), *(tr(_RANK_NAMES[contender.rank]) for contender in contest.contenders)])
    rows += [
        [tr("Target"), *(fitted_name(fit.sample) for fit in fits)],
        [tr("Rows used"), *(len(fit.sample) for fit in fits)],
        [tr("Terms"), *(len(shown_terms(fit)) for fit in fits)],
    ]
    if any(fit.analysis.penalty for fit in fits):
        rows.append([tr("Penalty"), *map(_penalty_text, fits)])
    return Listing(tr("Models"), ["", *map(model_name, models)], rows + _coefficient_rows(fits))


def _penalty_text(fitted: Fitted) -> str:
    penalty = fitted.analysis.penalty
    return f"{tr(PENALTY_NAMES[penalty.kind])} {numerals.rounded(penalty.strength, 3)}" if penalty else ""


def _coefficient_rows(fits: Sequence[Fitted]) -> list[list[Value]]:
    """A row for each term that any of the models has."""
    by_model = [
        dict(zip(term_names(fit.sample.terms, _MOST_COMPARED), fit.coefficients.tolist(), strict=False)) for fit in fits
    ]
    terms = dict.fromkeys(term for coefficients in by_model for term in coefficients)
    return [[term, *(coefficients.get(term, "") for coefficients in by_model)] for term in terms]


def about_the_contest(contest: Contest) -> str:
    if not contest.rows:
        return tr("There are too few rows to compare errors on new ones.")
    words = later(
        "The errors are in the target's units, on the same {rows} rows. Within two standard errors is a tie; then "
        "prefer the simpler model."
    )
    return sentences([tr(words, rows=contest.rows), tr(FOLD_WORDS[contest.scheme])])
