"""The Run menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from linreg_gui.base.i18n import tr
from linreg_gui.project.fixes import FIND_BETTER
from linreg_gui.project.model import ComparisonKind
from linreg_gui.ui.shell.menus.commands import Commands
from linreg_gui.wording.comparisons import COMPARISONS
from linreg_gui.wording.questions import QUESTIONS

if TYPE_CHECKING:
    from linreg_gui.ui.shell.workspace import Workspace
    from linreg_gui.wording.questions.base import Question


def fill_run_menu(
    menu: QMenu, commands: Commands, space: Callable[[], "Workspace"], predict_file: Callable[[], object]
) -> None:
    def compare(kind: ComparisonKind) -> None:
        space().solver.compare(kind)
        space().show_comparison()

    def ask(question: "Question") -> None:
        space().show_question(question)

    document, add = commands.document, partial(commands.add, menu)
    add("run", tr("Run"), lambda: space().solver.run(), "F5; Ctrl+R")
    add("stop", tr("Stop"), document.stop, "Shift+F5", lambda: document.is_fitting and not document.finished)
    questions = menu.addMenu(tr("Questions"))
    for question in QUESTIONS:
        commands.add(questions, question.command, tr(question.title), partial(ask, question))
    comparisons = menu.addMenu(tr("Compare"))
    for kind, words in COMPARISONS.items():
        commands.add(comparisons, f"compare_{kind}", tr(words), partial(compare, kind), when=lambda: document.fresh)
    add(
        "clear_runs",
        tr("Clear all runs"),
        lambda: document.edit_runs(document.project.model.without_runs()),
        when=lambda: document.is_open and len(document.project.model.runs) > 1,
    )
    menu.addSeparator()
    add(FIND_BETTER.command, FIND_BETTER.label, lambda: space().find_better(), when=lambda: document.fresh)
    add("other_file", tr("Predict for another file…"), predict_file, when=lambda: document.fresh)
