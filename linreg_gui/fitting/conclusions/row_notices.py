"""What only the user can say about the rows, and groups that belong in the model."""

from collections.abc import Iterator
from dataclasses import dataclass

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix, Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.fixes import AddTerm, AsCategories
from linreg_gui.project.roles import SayRowsAre
from linreg_gui.project.spec import RowsAre


@dataclass(frozen=True)
class AddAsCategories(AsCategories):
    name: str

    @property
    def label(self) -> str:
        return tr("Add {term} as categories", term=self.name)


def adding_groups(key: int, name: str, is_category: bool) -> Fix:
    """Gives each group a level of its own."""
    return AddTerm(Variable(key), tr("Add {term}", term=name)) if is_category else AddAsCategories(key, name)


ORDER_ANSWERS = (
    SayRowsAre(RowsAre.IN_ORDER, later("Yes, in time order")),
    SayRowsAre(RowsAre.SEPARATE, later("No, separate cases")),
)
ORDER_UNKNOWN = NoticeKind(
    "order_unknown",
    Severity.QUESTION,
    later("Are the rows in time order? Neighbouring rows are alike, so the answer can change how sure the result is."),
    lambda _: ORDER_ANSWERS,
)
FEW_GROUPS = NoticeKind(
    "few_groups",
    Severity.WARNING,
    later(
        "The {count} groups of {column} differ, and the model doesn't know them. Until it does, an effect may be "
        "only that difference."
    ),
    lambda facts: [adding_groups(facts["key"], facts["column"], facts["is_category"])],
)


def row_notices(fitted: Fitted) -> Iterator[Notice]:
    """A perfect fit leaves only rounding, whose pattern means nothing."""
    if fitted.is_perfect:
        return
    dependence = fitted.analysis.dependence
    if dependence.is_order_unknown:
        yield ORDER_UNKNOWN()
    if groups := dependence.few_groups:
        column = groups.column
        is_category = fitted.sample.spec.is_category(column)
        yield FEW_GROUPS(count=groups.count, column=column.name, key=column.key, is_category=is_category)
