"""Another file's headings, levels and units, matched to ours."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.data.likeness import likely_heading, likely_match
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.predicting.row_choice import RowsFrom, chosen_rows
from linreg_gui.project.named_levels import with_levels_merged
from linreg_gui.project.other_rows import HeadingMatch, OtherRows
from linreg_gui.project.storage.file import load_project, save_project
from linreg_gui.wording.sections.new_rows import new_rows_section
from tests.helpers import as_csv, codes, flats, project_of, project_with

X = np.array([1000.0, 2000, 3500, 4000, 5500, 7000])
LISTINGS = "Area,Age,Ward,Price\n50,3,North_,9\n60,4,East,9\n70,9,West,9\n"


def with_file(project, text):
    return replace(project, other_rows=OtherRows("new.csv", project_of(text).table))


def line_with_file(feature, target, text):
    """The target is twice the feature."""
    return with_file(project_with(as_csv(**{feature: X, target: 2 * X}), "--target", target), text)


def chosen(project):
    return chosen_rows(fit(project.spec, project.table), project.other_rows, RowsFrom.OTHER_FILE)


def answered(project, *answers):
    other = project.other_rows
    return replace(project, other_rows=replace(other, matches=other.matches.updated(*answers)))


def confirmed(project):
    return answered(project, *(question.answer for question in chosen(project).questions))


def said(project):
    return " ".join(new_rows_section(chosen(project), np.arange(1)).sentences())


def renamed(project, key, name):
    return project.with_table(project.table.with_columns(project.table.column(key).named(name)))


def listings():
    return confirmed(with_file(project_of(as_csv(**flats())), LISTINGS))


@pytest.mark.parametrize(
    "pair",
    [
        *("South Ames|North_Ames", "Female|Male", "Non-smoker|Smoker", "非正規|正規", "東京都|京都", "Grade C|Grade A"),
        *("Age|Garage", "売上|売上目標", "Shop 12|Shop 13", "A-|A", "A+|A-", "<5|>5", "1.5|15", "1-2|12", "1 2|12"),
        *("Price ($ net)|Price ($ gross)", "Sales (2016)|Sales (2017)"),
    ],
)
def test_a_name_that_only_looks_alike_is_no_match(pair):
    first, second = pair.split("|")
    for match in (likely_match, likely_heading):
        assert match(first, [second]) is None and match(second, [first]) is None


def test_spelling_may_differ_and_in_a_heading_the_unit_too():
    assert likely_match("North Ames", ["Northwest_Ames", "North_Ames"]) == 1
    assert likely_match("ＮＯＮ smoker", ["Smoker", "Non-smoker"]) == 1
    assert likely_match("North Ames", ["north-ames", "North_Ames"]) is None
    assert likely_match("Pack (kg)", ["Pack (g)"]) is None
    assert likely_heading("面積", ["築年数", "面積(m2)"]) == 1


def test_the_other_candidates_are_sorted_under_none_of_these():
    (question,) = chosen(with_file(project_of(as_csv(**flats())), "Area,Age,Ward\n50,3,Western\n")).questions
    assert [answer.level for answer in question.answers] == ["", "West", "East", "North"]
    assert question.chosen == 0


@pytest.mark.parametrize(
    ("ours", "theirs", "written"),
    [
        ("テレビ（千円）", "テレビ（万円）", "250"),
        ("Load (kg)", "Load (g)", '"2,500,000"'),
        ("Rate (‰)", "Rate (%)", "250"),
    ],
)
def test_the_unit_of_a_matched_heading_is_converted(ours, theirs, written):
    project = confirmed(line_with_file(ours, "y", f"{theirs},Note\n{written},a\n{written},b\n"))
    assert chosen(project).new.expected == pytest.approx([5000, 5000])


def test_so_is_that_of_the_actual_values_and_the_section_says_so():
    project = confirmed(line_with_file("x", "Use (kWh)", "x,Use (MWh)\n2000,3.9\n3000,5.8\n"))
    assert chosen(project).total.difference == pytest.approx(-300)
    assert "Its column “Use (MWh)” stands for “Use (kWh)”. Use (MWh) is converted from MWh to kWh." in said(project)


def test_a_multiplier_that_only_the_file_states_is_asked_about():
    questions = chosen(line_with_file("テレビ", "y", "テレビ（万円）\n0.25\n0.3\n")).questions
    assert [question.doubt.factors for question in questions if question.doubt] == [(10_000, 1)]


def test_a_unit_of_another_kind_is_refused_and_the_match_can_be_changed():
    project = confirmed(line_with_file("Load (kg)", "Cost ($)", "Load (m),Mass,Cost (€)\n3,2000,7\n4,3000,8\n"))
    assert chosen(project).refusal.code == "unit_differs" and chosen(project).questions
    mended = chosen(answered(project, HeadingMatch(0, 1)))
    assert mended.new.expected == pytest.approx([4000, 6000])
    assert mended.total is None and codes(mended.new.notices) == ["actuals_unclear"]


def test_matches_follow_renamed_columns(tmp_path):
    project = listings()
    before = chosen(project).total
    for key, name in [(0, "Size"), (1, "Area"), (0, "Age"), (3, "Value")]:
        project = renamed(project, key, name)
        assert chosen(project).total == before
    save_project(project, tmp_path / "p.linreg")
    assert chosen(load_project(tmp_path / "p.linreg")).total == before


def test_matches_follow_renamed_and_merged_levels():
    project = listings()
    before = chosen(project).new.expected
    assert "In Ward, “North_” stands for “North”." in said(project)
    for old, new in [("North", "Hill"), ("East", "Bay"), ("West", "East")]:
        project = with_levels_merged(project, 2, [old], new)
        assert chosen(project).new.expected == pytest.approx(before)
    merged = chosen(with_levels_merged(project, 2, ["Hill", "Bay"], "Old town")).new
    assert [merged.sample.inputs.features[2].levels[int(code)] for code in merged.inputs[2]] == [
        "Old town",
        "Old town",
        "East",
    ]


def test_a_totals_row_is_not_said_to_lack_a_value():
    new = chosen(line_with_file("x", "y", "Name,x\nOak,2000\nElm,3100\nAsh,4300\nFir,1500\nTotal,10900\n")).new
    assert not new.table.kept[-1]
    assert "rows_not_predicted" not in codes(new.notices)
