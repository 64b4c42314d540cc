"""One column's effect in a short sentence: its size and direction, and whatever changes their meaning."""

from linreg_gui.base.i18n import all_of, language, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.effects import ColumnEffect
from linreg_gui.fitting.conclusions.errors import Estimate
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample.steps import Step
from linreg_gui.project.expressions.calls import Call
from linreg_gui.wording.amounts import effect_text
from linreg_gui.wording.column_words import Explainer


def briefly(fitted: Fitted, column: ColumnEffect) -> list[str]:
    """Empty where the data can't separate its effect from that of other columns."""
    return _BriefExplainer(fitted, column).sentences()


class _BriefExplainer(Explainer):
    """It comes to the same conclusions, and leaves out the figures behind them."""

    def _cannot_be_told(self) -> str:
        return tr("The effect of {name} can't be told from zero.", **self.facts)

    def _gap_cannot_be_told(self) -> str:
        return tr("The difference by {name} can't be told from zero.", **self.facts)

    def _only_a_hint(self) -> list[str]:
        return [tr("This is only a hint: it may be chance.")] if self.may_be_chance else []

    def _about_gaps(self, gaps: dict[str, Estimate]) -> list[str]:
        if len(gaps) == 1:
            return super()._about_gaps(gaps)
        if self.may_be_chance and not any(map(self._excludes_zero, gaps.values())):
            return [tr("The differences by {name} can't be told from zero.", **self.facts)]
        heights = {self.feature.levels[self.feature.reference]: 0.0} | {level: gap.value for level, gap in gaps.items()}
        lowest, *_, highest = sorted(heights, key=heights.__getitem__)
        amount = effect_text(self.sample, heights[highest] - heights[lowest], is_signed=False)
        words = later("By {name}, {target} tends to be highest for {highest}: {amount} above {lowest}, the lowest.")
        widest_gap = tr(
            words, highest=self._in_words(highest), lowest=self._in_words(lowest), amount=amount, **self.facts
        )
        return [widest_gap, *self._about_partners(), *self._only_a_hint()]

    def _in_words(self, level: str) -> str:
        """A month or a weekday that a formula gives as a number has its name."""
        formula = self.sample.table.column(self.feature.key).formula
        if not (isinstance(formula, Call) and formula.name in ("MONTH", "WEEKDAY") and len(formula.arguments) == 1):
            return level
        # Loading the calendars is slow, and seldom needed.
        from babel.dates import get_day_names, get_month_names

        if formula.name == "MONTH":
            return str(get_month_names(locale=language())[int(level)])
        # WEEKDAY counts from Sunday as 1, and Babel from Monday as 0.
        return str(get_day_names(locale=language())[(int(level) - 2) % 7])

    def _variations(self, step: Step) -> list[str]:
        bends = any(variation.feature is self.feature for variation in self.column.variations)
        if bends and not self._turns():
            return [tr("It follows a curve."), *self._about_partners()]
        return self._about_partners()

    def _about_partners(self) -> list[str]:
        """The columns with which it is multiplied, unless a penalty has taken the product out."""
        terms, coefficients = self.sample.terms, self.fitted.coefficients
        in_use = (terms.expressions[at - terms.intercept] for at in self.places if coefficients[at])
        keys = dict.fromkeys(key for term in in_use for key in term.keys if key != self.feature.key)
        return [tr("It depends on {others}.", others=all_of([terms.column_names[key] for key in keys]))] if keys else []

    def _estimated(self, estimate: str, change: Estimate) -> list[str]:
        return []

    def _allowed_in_its_direction(self, change: Estimate) -> list[str]:
        return []

    def _about_coefficient(self) -> str:
        return ""

    def _about_the_odds(self) -> str:
        return ""

    def _about_means(self) -> str:
        return ""
