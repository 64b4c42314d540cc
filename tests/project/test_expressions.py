"""Each random tree is built along with its values, which NumPy calculates without the tree."""

from typing import NamedTuple

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_gui.project.expressions import NODES
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.bends import Above, Held, Hinge
from linreg_gui.project.expressions.column import Level, Variable
from linreg_gui.project.expressions.for_zeros import LogOfOnePlus, SquareRoot
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.power import Power
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.expressions.shifted import Shifted
from tests.calc import needs_calc, recalculated

VALUES = {0: np.array([0.7, 1.9, 3.1]), 1: np.array([-1.3, 2.3, -0.4]), 2: np.array([0.0, 1.0, 2.0])}
NAMES = {0: "Area", 1: "Age", 2: "Ward"}
AREA, AGE, WARD, NORTH = Variable(0), Variable(1), Variable(2), Level(2, 1, "North")


# The nodes of formulas have tests of their own.
CURVES = {"log": (Logarithm, np.log), "log1p": (LogOfOnePlus, np.log1p), "sqrt": (SquareRoot, np.sqrt)}
TERM_TAGS = tuple(tag for tag in NODES if tag not in ("constant", "call"))


class Case(NamedTuple):
    tree: Expression
    expected: np.ndarray


@st.composite
def cases(draw, depth=3):
    """A new kind of node fails here until it has a calculation of its own."""
    tag = draw(st.sampled_from(TERM_TAGS[::-1] if depth else ("column", "level")))
    if tag == "column":
        key = draw(st.integers(0, 1))
        return Case(Variable(key), VALUES[key])
    if tag == "level":
        place = draw(st.integers(0, 2))
        return Case(Level(2, place, "any"), np.eye(3)[place])
    if tag == "product":
        trees, parts = zip(*draw(st.lists(cases(depth - 1), min_size=2, max_size=3)), strict=True)
        return Case(Product(trees), np.prod(parts, axis=0))
    tree, inner = draw(cases(depth - 1))
    if tag == "power":
        exponent = draw(st.integers(2, 4))
        return Case(Power(tree, exponent), inner**exponent)
    if tag in CURVES:
        if inner.min() < 0.1:
            by = float(np.floor(inner.min()) - 2)
            tree, inner = Shifted(tree, by), inner - by
        kind, function = CURVES[tag]
        return Case(kind(tree), function(inner))
    if tag == "hinge":
        return Case(Hinge(tree, 0.55), np.where(inner > 0.55, inner - 0.55, 0))
    if tag == "step":
        return Case(Above(tree, -0.35), 1.0 * (inner > -0.35))
    if tag == "held":
        return Case(Held(tree, -1.0, 2.0), np.minimum(np.maximum(inner, -1), 2))
    assert tag == "shifted"
    by = draw(st.sampled_from([-2.25, 0.125, 17.0, -1e-5]))
    return Case(Shifted(tree, by), inner - by)


class Row(NamedTuple):
    row: int

    def value(self, key):
        return f"{'ABC'[key]}{self.row}"

    def is_level(self, key, place):
        return f"({self.value(key)}={place})"

    def number(self, value):
        return repr(value).upper()

    def call(self, function, *arguments):
        return f"{function}({','.join(arguments)})"


@settings(max_examples=200)
@given(cases())
def test_a_tree_evaluates_like_numpy_and_leaves_the_columns_alone(case):
    values = {key: VALUES[key].copy() for key in case.tree.keys}
    np.testing.assert_allclose(case.tree.evaluate(values), case.expected, rtol=1e-10, atol=1e-12)
    np.testing.assert_allclose(
        np.prod([factor.evaluate(values) for factor in case.tree.factors], axis=0), case.expected, 1e-10, 1e-12
    )
    assert all((values[key] == VALUES[key]).all() for key in values)


@needs_calc
def test_a_spreadsheet_calculates_the_same_from_the_excel_form(tmp_path):
    drawn = {}

    @settings(max_examples=200)
    @given(cases())
    def collect(case):
        drawn[case.tree] = case.expected

    collect()
    assert {tree.tag for tree in drawn} == set(TERM_TAGS)
    book = openpyxl.Workbook()
    for row in np.column_stack(list(VALUES.values())).tolist():
        book.active.append(row)
    for tree in drawn:
        book.active.append([f"=-2*{tree.excel(Row(row))}*3" for row in (1, 2, 3)])
    found = recalculated(book, tmp_path).active.iter_rows(min_row=4, values_only=True)
    for (tree, expected), row in zip(drawn.items(), found, strict=True):
        assert list(row) == pytest.approx((-6 * expected).tolist(), rel=1e-10, abs=1e-11), tree.excel(Row(1))


@pytest.mark.parametrize(
    "tree, text, latex",
    [
        (AREA, "Area", r"\text{Area}"),
        (NORTH, "Ward = North", r"[\text{Ward = North}]"),
        (Power(AREA, 10), "Area¹⁰", r"\text{Area}^{10}"),
        (Logarithm(AGE), "ln(Age)", r"\ln(\text{Age})"),
        (Shifted(AGE, -2.5), "(Age + 2.5)", r"(\text{Age} + 2.5)"),
        (Power(Shifted(AGE, 2.5), 2), "(Age − 2.5)²", r"(\text{Age} - 2.5)^{2}"),
        (Product((Power(AREA, 2), Logarithm(AGE))), "Area² × ln(Age)", r"\text{Area}^{2} \cdot \ln(\text{Age})"),
    ],
)
def test_text_and_latex(tree, text, latex):
    assert (tree.text(NAMES), tree.latex(NAMES)) == (text, latex)


def test_a_level_is_bracketed_in_an_equation():
    assert Product((AREA, NORTH)).text(NAMES, brackets=True) == "Area × [Ward = North]"


def test_a_name_is_never_taken_for_latex():
    assert AREA.latex({0: r"a_b 5% {$&#}\^"}) == r"\text{a\_b 5\% \{\$\&\#\}\textbackslash{}\textasciicircum{}}"


def test_a_category_becomes_its_levels_and_has_no_functions():
    levels, west = {2: [(0, "East", True), (1, "North", False), (2, "West", False)]}, Level(2, 2, "West")
    assert list(Product((AREA, WARD)).bound(levels)) == [Product((AREA, NORTH)), Product((AREA, west))]
    assert list(Power(WARD, 2).bound(levels)) == list(Logarithm(WARD).bound(levels)) == [NORTH, west]
    assert list(Power(AREA, 2).bound(levels)) == [Power(AREA, 2)]
