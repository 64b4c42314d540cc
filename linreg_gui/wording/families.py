"""Each family's own words and formulas."""

from collections.abc import Callable

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.linear_chance import LINEAR_CHANCE
from linreg_gui.model.families.log import LOG
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.families.poisson import POISSON

# A spreadsheet's EXP gives an error beyond 709. The chance is 0 to 300 decimals by then.
_LARGEST_EXPONENT = "700"


class FamilyWords:
    """Those of a straight line. In the formulas, `eta` is the sum of the terms, and `smearing` a number."""

    why_robust = later("The standard errors are robust (HC3), as a yes/no target needs.")

    def on_fit_scale(self, name: str) -> str:
        return name

    def r2_name(self, has_intercept: bool) -> str:
        return tr("R²") if has_intercept else tr("R² (uncentred)")

    def importance_name(self) -> str:
        return tr("R² lost without it")

    def cost_name(self) -> str:
        return tr("Cost J")

    def contribution_name(self) -> str:
        """Of one term, to the sum of them all."""
        return tr("Contribution")

    def ratio_name(self) -> str:
        """Of exp(coefficient). Empty where the tables don't give it."""
        return ""

    def residual_sd_name(self) -> str:
        return tr("Residual SD")

    def cross_validated_name(self, target: str) -> str:
        return tr("Cross-validated RMSE")

    def about_a_coefficient(self, target: str, value: float) -> str:
        """Empty where it is in the target's units, and needs no more than the column's own words."""
        return ""

    def about_being_chosen(self, target: str) -> str:
        """When a search has taken it in place of another family."""
        return tr("It predicts {target} itself, not its logarithm.", target=target)

    def about_the_fit_scale(self, target: str) -> str:
        return ""

    def equation_remarks(self) -> list[str]:
        return []

    def as_text(self, eta: str, smearing: str) -> str:
        return eta

    def as_latex(self, eta: str, smearing: str) -> str:
        return eta

    def as_excel(self, eta: str, smearing: str, call: Callable[..., str]) -> str:
        return eta


class _LogWords(FamilyWords):
    def on_fit_scale(self, name: str) -> str:
        return f"ln({name})"

    def r2_name(self, has_intercept: bool) -> str:
        return tr("{r2} of the logarithm", r2=super().r2_name(has_intercept))

    def residual_sd_name(self) -> str:
        return tr("Residual SD of the logarithm")

    def cross_validated_name(self, target: str) -> str:
        return tr("Cross-validated RMSE of ln({target})", target=target)

    def about_a_coefficient(self, target: str, value: float) -> str:
        return tr("In the equation for ln({target}), its coefficient is {value}.", target=target, value=value)

    def about_being_chosen(self, target: str) -> str:
        return tr("It predicts the logarithm of {target}, so effects are percentages.", target=target)

    def about_the_fit_scale(self, target: str) -> str:
        return tr("The target is ln({target}).", target=target)

    def as_text(self, eta: str, smearing: str) -> str:
        return f"{smearing} × exp({eta})"

    def as_latex(self, eta: str, smearing: str) -> str:
        return rf"{smearing} \cdot \exp\left({eta}\right)"

    def as_excel(self, eta: str, smearing: str, call: Callable[..., str]) -> str:
        return f"{smearing}*EXP({eta})"


class _LinearChanceWords(FamilyWords):
    def equation_remarks(self) -> list[str]:
        return [tr("A prediction is held between 0% and 100%.")]

    def as_excel(self, eta: str, smearing: str, call: Callable[..., str]) -> str:
        return call("MEDIAN", "0", eta, "1")


class _LikelihoodWords(FamilyWords):
    """The deviance takes the place of the sum of squares."""

    def r2_name(self, has_intercept: bool) -> str:
        return tr("Deviance explained") if has_intercept else tr("Deviance explained (no intercept)")

    def importance_name(self) -> str:
        """It comes from Wald's test, and can be far below the deviance that a refit without the column would lose."""
        return tr("Importance")

    def cross_validated_name(self, target: str) -> str:
        return tr("Cross-validated root mean deviance")


class _LogisticWords(_LikelihoodWords):
    def on_fit_scale(self, name: str) -> str:
        return f"logit({name})"

    def cost_name(self) -> str:
        return tr("Cost J (log loss)")

    def ratio_name(self) -> str:
        return tr("Odds ratio")

    def contribution_name(self) -> str:
        return tr("Contribution to the log odds")

    def as_text(self, eta: str, smearing: str) -> str:
        return f"1 / (1 + exp(−({eta})))"

    def as_latex(self, eta: str, smearing: str) -> str:
        return rf"\frac{{1}}{{1 + \exp\left(-\left({eta}\right)\right)}}"

    def as_excel(self, eta: str, smearing: str, call: Callable[..., str]) -> str:
        return f"1/(1+EXP({call('MIN', _LARGEST_EXPONENT, f'-({eta})')}))"


class _PoissonWords(_LikelihoodWords):
    why_robust = later(
        "The standard errors are robust (HC3), since real counts often scatter more than Poisson's law says."
    )

    def about_a_coefficient(self, target: str, value: float) -> str:
        return _LogWords().about_a_coefficient(target, value)

    def on_fit_scale(self, name: str) -> str:
        return f"ln({name})"

    def cost_name(self) -> str:
        return tr("Cost J (half the deviance)")

    def ratio_name(self) -> str:
        return tr("Rate ratio")

    def contribution_name(self) -> str:
        return tr("Contribution to the logarithm")

    def as_text(self, eta: str, smearing: str) -> str:
        return f"exp({eta})"

    def as_latex(self, eta: str, smearing: str) -> str:
        return rf"\exp\left({eta}\right)"

    def as_excel(self, eta: str, smearing: str, call: Callable[..., str]) -> str:
        return f"EXP({eta})"


WORDS = {
    LINEAR.name: FamilyWords(),
    LOG.name: _LogWords(),
    LINEAR_CHANCE.name: _LinearChanceWords(),
    LOGISTIC.name: _LogisticWords(),
    POISSON.name: _PoissonWords(),
}


def family_words(sample: Sample) -> FamilyWords:
    return WORDS[sample.family.name]


def fitted_name(sample: Sample) -> str:
    """What the equation's terms add up to."""
    return family_words(sample).on_fit_scale(sample.target.name)
