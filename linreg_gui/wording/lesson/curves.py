"""What the lesson says and shows of each family whose cost no formula minimises."""

from dataclasses import dataclass

from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.families.poisson import POISSON
from linreg_gui.wording.lesson.parts import Formula


@dataclass(frozen=True)
class Curve:
    title: str
    about_the_model: str
    model: Formula
    about_the_cost: str
    cost: Formula
    prediction: str
    """Of all rows, in LaTeX."""
    weight: Formula
    about_the_weight: str
    about_a_large_rate: str


_CURVES = {
    LOGISTIC.name: Curve(
        later("The S-curve"),
        later(
            "Each value of a row times its coefficient, added up, gives a score η, which can be any number. The "
            "S-curve turns it into a chance between 0 and 1."
        ),
        Formula(r"\eta = X\theta \qquad \hat{y} = \sigma(\eta) = \frac{1}{1 + e^{-\eta}}", "ŷ = 1/(1 + exp(−Xθ))"),
        later(
            "A row costs minus the logarithm of the chance that was given to its real answer, so being sure and wrong "
            "is dear. The cost is the mean over the rows."
        ),
        Formula(
            r"J(\theta) = -\frac{1}{m} \sum_{i=1}^{m} \left[ y_i \ln \hat{y}_i + (1 - y_i) \ln (1 - \hat{y}_i) \right]",
            "J(θ) = −Σ[y ln ŷ + (1 − y) ln(1 − ŷ)]/m",
        ),
        r"\sigma(X\theta)",
        Formula(r"w_i = \hat{y}_i (1 - \hat{y}_i)", "w = ŷ(1 − ŷ)"),
        later("W holds a weight for each row, which is largest where the chance is near a half:"),
        later(
            "A step that is too large overshoots. The logistic cost is never very steep, so the run tends to swing "
            "back and forth instead of blowing up."
        ),
    ),
    POISSON.name: Curve(
        later("The exponential"),
        later(
            "Each value of a row times its coefficient, added up, gives a score η, which can be any number. The "
            "exponential turns it into a mean that is above 0."
        ),
        Formula(r"\eta = X\theta \qquad \hat{y} = e^{\eta}", "ŷ = exp(Xθ)"),
        later(
            "A row costs nothing if its prediction is right, and a given miss costs more where the count is small. "
            "The cost is the mean over the rows."
        ),
        Formula(
            r"J(\theta) = \frac{1}{m} \sum_{i=1}^{m} \left[ y_i \ln \frac{y_i}{\hat{y}_i} - (y_i - \hat{y}_i) \right]",
            "J(θ) = Σ[y ln(y/ŷ) − (y − ŷ)]/m",
        ),
        r"e^{X\theta}",
        Formula(r"w_i = \hat{y}_i", "w = ŷ"),
        later("W holds a weight for each row, which is its prediction:"),
        later(
            "A step that is too large overshoots. This cost gets ever steeper as the predictions grow, so no rate is "
            "safe from every start, and the run may swing back and forth or blow up."
        ),
    ),
}


def curve_of(lab: Lab) -> Curve:
    return _CURVES[lab.sample.family.name]
