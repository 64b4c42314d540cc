from pathlib import Path

from linreg_gui.fitting.results import compute
from linreg_gui.project.storage.file import load_project
from linreg_gui.wording.report.chapters import report_section
from linreg_gui.wording.sections.base import Section


def test_the_frozen_report_keeps_its_words_its_ticks_and_its_order():
    report = report_section(compute(load_project(Path(__file__).parent / "saved" / "version-2-report.linreg")))
    titles = [part.title for part in report if isinstance(part, Section)]
    assert report.title == "Batch 7" and "For Monday" in report.sentences()
    assert titles.index("Equation") < titles.index("From a result") < titles.index("Verdict")
    assert "Plots" not in titles and "solvers" in report.parts
