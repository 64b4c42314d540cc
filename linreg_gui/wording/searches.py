"""What a search or a penalty changed, in words."""

import math
from collections import Counter
from typing import NamedTuple

from linreg_gui.base import numerals
from linreg_gui.base.arrays import LARGEST_EXPONENT
from linreg_gui.base.i18n import all_of, sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.validation import Scheme
from linreg_gui.fitting.estimators.candidates import Aim, Offer, change_by_search
from linreg_gui.fitting.estimators.contest import Rank
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.steps import step_of
from linreg_gui.model.penalty import PenaltyKind
from linreg_gui.project.expressions.base import Expression, Transform
from linreg_gui.project.expressions.bends import Above, Held, Hinge
from linreg_gui.project.expressions.column import Level, Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.model import Model
from linreg_gui.wording.advice import share_text
from linreg_gui.wording.amounts import change_text, changed_words, target_gap
from linreg_gui.wording.families import family_words
from linreg_gui.wording.terms import value_text

AIM_NAMES = {Aim.SIMPLER: later("Simpler"), Aim.RICHER: later("Richer"), Aim.STEADIER: later("Steadier")}
PENALTY_NAMES = {PenaltyKind.RIDGE: later("Ridge"), PenaltyKind.LASSO: later("Lasso")}
FOLD_WORDS = {
    Scheme.ROWS: later("The rows were split into up to five parts, each predicted by a fit to the others."),
    Scheme.GROUPS: later("Each group was predicted by a fit without it."),
    Scheme.FORWARD: later("Rows were predicted only from those that come before them."),
}
# As a share of the error on new rows.
_LEAST_LOSS_TOLD = 0.001


def model_name(model: Model) -> str:
    return model.name or tr("My model")


def about_the_search(fitted: Fitted) -> list[str]:
    if fitted.sample.spec.search is None:
        return []
    lines = _what_changed(fitted, follows_the_columns=True)
    if (change := change_by_search(fitted)) > _LEAST_LOSS_TOLD:
        words = later("Its error on new rows is {share} larger than that of the model that the search began with.")
        lines.insert(0, tr(words, share=share_text(change)))
    return lines


def _what_changed(fitted: Fitted, follows_the_columns: bool = False) -> list[str]:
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
    coefficients = dict(zip(terms.expressions, fitted.coefficients[int(terms.intercept) :].tolist(), strict=True))
    added = [term for term, origin in zip(terms.expressions, terms.origins, strict=True) if origin not in start]
    only_named = []
    for term, (coefficient, is_whole_slope) in _by_rows_affected(sample, coefficients, added).items():
        if follows_the_columns and _is_told_by_its_column(fitted, term):
            only_named.append(terms.label(terms.expressions.index(term)))
        else:
            lines.append(_about_added(sample, term, coefficient, is_whole_slope))
    if only_named:
        lines.append(tr("New terms: {terms}.", terms=only_named))
    return list(dict.fromkeys(lines))


def _is_told_by_its_column(fitted: Fitted, term: Expression) -> bool:
    """Then a sentence about it would only repeat the column's own."""
    if _where_it_applies(fitted.sample, term):
        return False
    key, *partners = term.keys
    if isinstance(term, Logarithm) and len(fitted.sample.terms.of_column[key]) == 1:
        return True
    varied_by = {variation.feature.key for variation in fitted.analysis.columns[key].variations}
    return varied_by.issuperset(partners or [key])


class _Told(NamedTuple):
    coefficient: float
    is_whole_slope: bool = False
    """It includes the column's own coefficient, and doesn't come on top of it."""


def _by_rows_affected(
    sample: Sample, coefficients: dict[Expression, float], added: list[Expression]
) -> dict[Expression, _Told]:
    """The added terms. A term and its product with one of two levels, which may cancel, become one for each level."""
    told = {term: _Told(coefficients[term]) for term in added}
    unsplit = [term for term in coefficients if term in told or isinstance(term, Variable)]
    for product in added:
        for level in product.factors:
            if not isinstance(level, Level) or len(names := sample.terms.features[level.key].levels) != 2:
                continue
            rest = Counter(map(_unheld, product.factors)) - Counter([level])
            whole = next((term for term in unsplit if Counter(map(_unheld, term.factors)) == rest), None)
            if whole is None or product not in unsplit:
                continue
            (other,) = (Level(level.key, *entry) for entry in enumerate(names) if entry[1] != level.name)
            is_whole_slope = told.pop(whole, None) is None
            # So that the two levels are told one after the other.
            del told[product]
            told[product] = _Told(coefficients[whole] + coefficients[product], is_whole_slope)
            told[Product((whole, other))] = _Told(coefficients[whole], is_whole_slope)
            unsplit = [term for term in unsplit if term not in (whole, product)]
    return told


def _unheld(factor: Expression) -> Expression:
    """Holding changes only the wildest hundredth of the values."""
    return factor.argument if isinstance(factor, Held) else factor


def _about_added(sample: Sample, term: Expression, coefficient: float, is_whole_slope: bool) -> str:
    """Steps and levels say where a term applies, and its other factors what it does there."""
    features, where = sample.terms.features, _where_it_applies(sample, term)
    slopes = [factor for factor in term.factors if not isinstance(factor, Level | Above)]
    facts = {"where": where, "target": _what_is_changed(sample)}
    if not slopes:
        if _is_in_odds(sample):
            words = later("Where {where}, {target} change by {amount}.")
        else:
            words = later("Where {where}, {target} shifts by {amount}.")
        return tr(words, amount=_amount(sample, coefficient), **facts)
    name, *others = dict.fromkeys(features[factor.keys[0]].name for factor in slopes)
    if len(slopes) == 1 and not isinstance(slopes[0], Transform):
        step = step_of(sample, features[slopes[0].keys[0]])
        if is_whole_slope:
            words = later("Where {where}, each rise of {step} in {name} changes {target} by {amount}.")
        elif _is_in_odds(sample):
            words = later("Where {where}, each rise of {step} in {name} also changes {target} by {amount}.")
        else:
            words = later("Where {where}, each rise of {step} in {name} changes {target} by a further {amount}.")
        return tr(words, step=step.words, name=name, amount=_amount(sample, coefficient * step.size), **facts)
    if isinstance(term, Logarithm) and len(sample.terms.of_column[term.keys[0]]) == 1:
        amount = _amount(sample, coefficient * math.log(1.1))
        return tr("Each rise of 10% in {name} changes {target} by {amount}.", name=name, amount=amount, **facts)
    if others and where:
        return tr(
            "Where {where}, the effect of {name} depends on {others}.", where=where, name=name, others=all_of(others)
        )
    if others:
        return tr("The effect of {name} depends on {others}.", name=name, others=all_of(others))
    if where:
        return tr("Where {where}, {name} follows a curve.", where=where, name=name)
    return tr("{name} follows a curve.", name=name)


def _is_in_odds(sample: Sample) -> bool:
    """What a term does to a chance differs from row to row. What it does to the odds does not."""
    return sample.family.predicts_a_chance and not sample.family.fits_target_units


def _what_is_changed(sample: Sample) -> str:
    if _is_in_odds(sample):
        return tr("the odds of {target} = {answer}", target=sample.target.name, answer=sample.answers[1])
    return changed_words(sample)


def _amount(sample: Sample, change: float) -> str:
    if not _is_in_odds(sample):
        return change_text(sample, change)
    return tr("a factor of {factor}", factor=numerals.rounded(math.exp(min(change, LARGEST_EXPONENT)), 3))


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
    fitted, lines = offer.candidate.fitted, [_how_it_fares(offer)]
    penalty = fitted.analysis.penalty
    if penalty and penalty.kind == PenaltyKind.RIDGE:
        lines.append(tr("Ridge shrinks all coefficients a little, so that overlapping columns share their effect."))
    elif penalty:
        zeros, total = int((fitted.coefficients == 0).sum()), len(fitted.sample.terms.expressions)
        lines.append(
            tr("Lasso shrinks the coefficients, and sets {zeros} of {total} to zero.", zeros=zeros, total=total)
        )
    return lines + _what_changed(fitted)


def _how_it_fares(offer: Offer) -> str:
    old, new, sample = offer.current, offer.candidate, offer.current.fitted.sample
    if (before := old.fitted.analysis.ranking) and (after := new.fitted.analysis.ranking):
        words = later("Its AUC is {new}, against {old}.")
        aucs = tr(words, new=numerals.rounded(after.auc, 3), old=numerals.rounded(before.auc, 3))
        return sentences([_on_the_same_rows(offer), aucs])
    if not (math.isclose(old.error, old.stated_error) and math.isclose(new.error, new.stated_error)):
        return _on_the_same_rows(offer)
    if new.rank == Rank.BEST:
        words = later("Off by {new} on new rows, against {old} for the current model.")
    elif new.rank == Rank.PERHAPS_BEST:
        words = later("Off by {new} on new rows, against {old} for the current model: better, but perhaps by chance.")
    else:
        words = later("Off by {new} on new rows, against {old} for the current model: a tie.")
    return tr(words, new=target_gap(sample, new.error), old=target_gap(sample, old.error))


def _on_the_same_rows(offer: Offer) -> str:
    """Where the two models' own errors would mislead side by side: measured differently, or of a chance."""
    old, new = offer.current, offer.candidate
    if new.rank == Rank.TIE:
        return tr("On the same new rows, it ties with the current model.")
    if new.rank == Rank.BEST:
        words = later("On the same new rows, its error is {share} below the current model's.")
    else:
        words = later("On the same new rows, its error is {share} below the current model's, perhaps by chance.")
    return tr(words, share=share_text(new.error / old.error - 1))
