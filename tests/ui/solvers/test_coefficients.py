"""The Coefficients page, the lesson's lines, and the coefficients in the one-page export."""

import shutil
import subprocess

import numpy as np
import pytest

from linreg_gui.model.run import SolverSettings
from linreg_gui.ui.kit.theme import theme
from linreg_gui.ui.plots.base import Plot
from linreg_gui.wording.listing import shown
from tests.helpers import as_csv, flats


def marked(table):
    listing = table.listing
    cells = np.ndindex(len(listing.rows), len(listing.headings))
    return [cell for cell in cells if table.model().remark(*cell)]


@pytest.mark.parametrize("solver", ["gd", "adam"])
def test_plot_and_table_agree_where_there_are_many_answers(user, solver):
    user.menu("sample_exam_scores")
    user.menu("clear_runs")
    user.document.run(SolverSettings(solver))
    user.settle()
    user.press_button("Show the unscaled one (pinv)")
    assert "the one that pinv gives" in user.screen() and "The answer is not unique" not in user.screen()
    user.go("Solvers", "Coefficients")
    user.end_replay()
    plot, table = user.see("Paths of the coefficients"), user.see("Coefficients of each run")
    exact_heights = plot.exact_lines.getData()[1][::2]
    off = [at for at, trail in enumerate(plot.trails) if abs(trail.ys[-1] - exact_heights[at]) > 1e-4]
    assert [line for line, _ in marked(table)] == off
    assert bool(off) == (solver == "adam")


def test_a_colour_is_a_run_and_terms_and_rows_have_names(user):
    user.open()
    user.go("Solvers", "Coefficients")
    plot = user.see("Paths of the coefficients")
    assert {trail.behind.opts["pen"].color().name() for trail in plot.trails} == {theme().run_colour(1)}
    terms = [row[0] for row in user.see("Coefficients of each run").listing.rows]
    assert [label.toPlainText() for label in plot.labels] == terms
    assert [label.pos().y() for label in plot.labels] == [trail.ys[-1] for trail in plot.trails]
    user.go("How it works")
    user.bot.waitUntil(lambda: "Which to use" in user.screen())
    rows = user.see("Each row is an equation")
    assert {line.opts["pen"].color().name() for line in rows.lines}.isdisjoint(theme().runs)
    assert len({label.toPlainText() for label in rows.labels}) == len(rows.lines) == 5


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler-utils is not installed")
def test_the_page_has_the_coefficients_of_twelve_runs_and_no_legend_in_a_plot(user, monkeypatch):
    data = flats()
    user.open(as_csv(Area=data["Area"], Age=data["Age"], Price=data["Price"]))
    for limit in range(1, 11):
        user.document.run(SolverSettings("gd", rate=0.1, limit=limit))
    user.settle()
    legends, set_legend = {}, Plot.set_legend

    def note_legend(plot, entries):
        legends[plot] = entries
        set_legend(plot, entries)

    monkeypatch.setattr(Plot, "set_legend", note_legend)
    user.menu("comparison", user.folder / "c.pdf")
    assert legends and not any(legends.values())
    printed = subprocess.run(["pdftotext", "-layout", user.folder / "c.pdf", "-"], capture_output=True, check=True)
    text = printed.stdout.decode()
    assert text.count("\f") == 1
    lines = [line.split() for line in text.splitlines()]
    for number, (_, run) in enumerate(user.document.results.lab.runs, 1):
        assert [f"{number}.", *map(shown, run.coefficients.tolist())] in lines
    assert number == 12
