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
from linreg_gui.wording.amounts import change_text, step_of, target_gap, target_words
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
    found = [tr("Left out: {columns}.", columns=dropped)] * bool(dropped)
    if sample.spec.family != search.family:
        found.append(family_words(sample).about_being_chosen(sample.target.name))
    added = (at for at, origin in enumerate(terms.origins) if origin not in start)
    return found + list(
        dict.fromkeys(
            _added(sample, terms.expressions[at], float(fitted.coefficients[at + terms.intercept])) for at in added
        )
    )


def _added(sample: Sample, term: Expression, coefficient: float) -> str:
    """Steps and levels say where a term applies, and its other parts what it does there."""
    features, places, slopes = sample.terms.features, [], []
    for part in term.factors:
        feature = features[part.keys[0]]
        if isinstance(part, Level):
            places.append(f"{feature.name} = {part.name}")
        elif isinstance(part, Above | Hinge):
            places.append(f"{feature.name} > {value_text(feature, part.knot)}")
        slopes += [part] * (not isinstance(part, Level | Above))
    names = list(dict.fromkeys(features[part.keys[0]].name for part in slopes))
    facts = {"where": tr(" and ").join(dict.fromkeys(places)), "target": target_words(sample)}
    if not slopes:
        return tr("Where {where}, {target} shifts by {amount}.", amount=change_text(sample, coefficient), **facts)
    if len(slopes) == 1 and not isinstance(slopes[0], Logarithm):
        step = step_of(sample, features[slopes[0].keys[0]])
        words = later("Where {where}, each rise of {step} in {name} changes {target} by a further {amount}.")
        return tr(words, step=step.words, name=names[0], amount=change_text(sample, coefficient * step.size), **facts)
    if len(names) == 1:
        return (
            tr("Where {where}, {name} follows a curve.", name=names[0], **facts)
            if places
            else tr("{name} follows a curve.", name=names[0])
        )
    words = (
        later("Where {where}, the effect of {name} depends on {others}.")
        if places
        else later("The effect of {name} depends on {others}.")
    )
    return tr(words, name=names[0], others=names[1:], **facts)


def offer_sentences(offer: Offer) -> list[str]:
    """How it fares, and then what changed."""
    fitted, sample = offer.candidate.fitted, offer.current.fitted.sample
    errors = {"new": target_gap(sample, offer.candidate.error), "old": target_gap(sample, offer.current.error)}
    if offer.candidate.rank == Rank.BEST:
        found = [tr("Off by {new} on new rows, against {old} for the current model.", **errors)]
    else:
        found = [tr("Off by {new} on new rows, against {old} for the current model: a tie.", **errors)]
    if penalty := fitted.analysis.penalty:
        zeros = int((fitted.coefficients == 0).sum())
        ridge = tr("Ridge shrinks all coefficients a little, so that overlapping columns share their effect.")
        lasso = tr(
            "Lasso shrinks the coefficients, and sets {zeros} of {total} to zero.",
            zeros=zeros,
            total=len(fitted.sample.terms.expressions),
        )
        found.append(ridge if penalty.kind == PenaltyKind.RIDGE else lasso)
    return found + about_the_search(fitted)


def contest_listing(models: Sequence[Model], found: Contest) -> Listing:
    fits = [one.fitted for one in found.contenders]
    own = [
        dict(zip(term_names(fit.sample.terms, _MOST_COMPARED), fit.coefficients.tolist(), strict=False)) for fit in fits
    ]
    targets = [fitted_name(fit.sample) for fit in fits]
    rows: list[list[Value]] = [
        [tr("Error on new rows"), *(one.error for one in found.contenders)],
        [tr("Target"), *targets],
        [tr("Rows used"), *(len(fit.sample) for fit in fits)],
        [tr("Terms"), *(len(shown_terms(fit)) for fit in fits)],
    ]
    if len(fits) > 1:
        rows.insert(1, [tr("Outcome"), *(tr(_RANK_NAMES[one.rank]) for one in found.contenders)])
    if any(penalties := [fit.analysis.penalty for fit in fits]):
        rows.append(
            [
                tr("Penalty"),
                *(
                    f"{tr(PENALTY_NAMES[one.kind])} {numerals.rounded(one.strength, 3)}" if one else ""
                    for one in penalties
                ),
            ]
        )
    rows += [[name, *(one.get(name, "") for one in own)] for name in dict.fromkeys(name for one in own for name in one)]
    return Listing(tr("Models"), ["", *map(model_name, models)], rows)


def about_the_contest(found: Contest) -> str:
    if not found.rows:
        return tr("There are too few rows to compare errors on new ones.")
    words = later(
        "The errors are in the target's units, on the same {rows} rows. Within two standard errors is a tie; then "
        "prefer the simpler model."
    )
    return sentences([tr(words, rows=found.rows), tr(FOLD_WORDS[found.scheme])])
