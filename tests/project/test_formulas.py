import datetime
import random
import re
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from linreg_gui.base.notices import Refusal
from linreg_gui.data import edits
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.project.expressions.operations import FUNCTIONS
from linreg_gui.project.formulas.columns import with_formula
from linreg_gui.project.formulas.parsing import formula_text, parse_formula
from linreg_gui.project.storage.file import load_project, save_project
from tests.calc import needs_calc, recalculated
from tests.helpers import project_with, values

TEXT = "a,b,t,d\n2.5,-3,Tokyo,2024-01-31\n-1.25,7,osaka,2023-12-04\n1.005,2,TOKYO,2020-02-29\n12,4,Nara,2021-07-18\n"
TABLE = read_pasted(TEXT).table
CELLS = {"[a]": "A{0}", "[b]": "B{0}", "[t]": "C{0}", "[d]": "D{0}"}
SHAPES = {
    "number": [
        "N+N",
        "N-N",
        "N*N",
        "N/N",
        "-N",
        "(N)",
        "N^2",
        "N%",
        "ABS(N)",
        "ROUND(N,2)",
        "ROUND(N,-1)",
        "INT(N)",
        "MOD(N,[b])",
        "MIN(N,N)",
        "MAX(N,N,3)",
        "IF(Q,N,N)",
        "SQRT(ABS(N))",
        "LN(ABS(N)+1)",
        "LOG10(ABS(N)+2)",
        "EXP([b]/9)",
        "YEAR(W)",
        "MONTH(W)",
        "DAY(W)",
        "WEEKDAY(W)",
        "WEEKDAY(W,2)",
    ],
    "truth": ["N>N", "N<=N", "S=S", "S<>S", "AND(Q,Q)", "OR(Q,Q)", "NOT(Q)"],
    "text": ["S&S", "S&[b]", "LEFT(S,2)", "RIGHT(S,3)", "IF(Q,S,S)"],
    "date": ["[d]+[b]*20", "DATE(2020,[b]*3,[b]*9)"],
}
LEAVES = {
    "number": ["[a]", "[b]", "2", "0.5", "15"],
    "truth": ["[a]>2", "ISBLANK([b])"],
    "text": ["[t]", '"tokyo"'],
    "date": ["[d]"],
}
HOLES = {"N": "number", "Q": "truth", "S": "text", "W": "date"}


def random_formula(rng, kind, depth):
    if not depth:
        return rng.choice(LEAVES[kind])
    return re.sub(
        r"\b[NQSW]\b", lambda hole: random_formula(rng, HOLES[hole[0]], rng.randrange(depth)), rng.choice(SHAPES[kind])
    )


def computed_values(formula, table=TABLE):
    return values(with_formula(table, "new", parse_formula(formula, table)))["new"]


@needs_calc
def test_random_formulas_give_libreoffices_values(tmp_path):
    rng, book = random.Random(0), openpyxl.Workbook()
    formulas = [random_formula(rng, rng.choice(["number"] * 3 + ["truth", "text"]), 4) for _ in range(400)]
    for a, b, text, day in zip(*values(TABLE).values(), strict=True):
        book.active.append([a, b, text, datetime.date.fromisoformat(day)])
    # A category has one spelling, which `&` then uses.
    book.active["C3"] = "Tokyo"
    for formula in formulas:
        book.active.append(
            ["=" + re.sub(r"\[\w\]", lambda name: CELLS[name[0]], formula).format(row) for row in range(1, 5)]
        )
    found = recalculated(book, tmp_path).active.iter_rows(min_row=5, values_only=True)
    for formula, row in zip(formulas, found, strict=True):
        expected = [
            ""
            if str(value).startswith("#")
            else value
            if isinstance(value, str)
            else pytest.approx(float(value), rel=1e-11, abs=1e-12)
            for value in row
        ]
        assert computed_values(formula) == expected, formula
        assert parse_formula(formula_text(tree := parse_formula(formula, TABLE), TABLE), TABLE) == tree


PIECES = [
    *'()[],;"+-*/^&%<>=. 19e',
    "[a]",
    "[t]",
    "[d]",
    "IF(",
    "LAG(",
    "LEFT(",
    "DATE(",
    "ROUND(",
    "AND(",
    "TRUE",
    "１",
    "__",
    "\0",
    "²",
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
@example("(" * 4000 + "1" + ")" * 3000)
@example("1+" * 3900 + "1")
@example("9^9^9^9^9")
def test_any_text_gives_a_value_or_a_refusal_that_says_formula(text):
    try:
        assert len(computed_values(text)) == 4
    except Refusal as refusal:
        assert "formula" in refusal.notice.text


@settings(max_examples=300)
@given(
    st.sampled_from(list(FUNCTIONS)),
    st.lists(
        st.sampled_from(["[a]", "[t]", "[d]", '""', '"x"', "1", "-1", "1e300", "[a]>1", "TRUE"]), min_size=1, max_size=4
    ),
)
def test_any_arguments_give_a_value_or_a_refusal(name, arguments):
    with suppress(Refusal):
        assert len(computed_values(f"{name}({','.join(arguments)})")) == 4


@pytest.mark.parametrize(
    "formula", ["[a]+1", "MAX([a],5)", 'IF([a]>0,"up","down")', '[a]&"x"', "[a]^0", "OR([a]>0,TRUE)"]
)
def test_a_blank_input_gives_a_blank(formula):
    assert computed_values(formula, edits.put(TABLE, 1, 0, [[""]]))[1] == ""


def test_lag_follows_the_order_within_a_group_however_the_table_is_sorted():
    table = read_pasted("shop,month,ads\nA,2,20\nB,1,100\nA,1,10\nB,2,200\nA,3,30\n").table
    assert computed_values("LAG([ads],1,[month],[shop])", table) == [10, "", "", 100, 20]
    assert computed_values("LAG([ads],1)", edits.sort(table, 2, False)) == [100, "", 200, 20, 10]


def test_formulas_follow_edits_and_renames_and_are_saved(tmp_path):
    project = project_with(TEXT, "--column", "c=[a]*[b]", "--column", "e=[c]+1", "--where", "[e]<>0")
    project = project.with_table(edits.rename(edits.put(project.table, 0, 0, [[10]]), 0, "price [yen]"))
    save_project(project, tmp_path / "p.linreg")
    reopened = load_project(tmp_path / "p.linreg")
    assert reopened.spec == project.spec and values(reopened.table)["e"][0] == -29
    assert formula_text(reopened.table.columns[4].formula, reopened.table) == "[price [yen]]]*[b]"
