"""The time and the longest stall of every page and job in the window, on one table. It has a process of its own."""

import json
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog

from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.ui import app as start_up
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.pages import PARTS
from linreg_gui.ui.shell.session import Session
from linreg_gui.wording.questions import QUESTIONS
from tests.benchmarks.window import watch

_LINGER_SECONDS = 0.3


class Bench:
    def __init__(self, folder):
        self.app = QApplication([])
        start_up.prepare_interpreter(self.app)
        self.session = Session(self.app)
        self.window, self.document = self.session.window, self.session.document
        self.times = {}
        prompts.ask = lambda parent, question, answers, *_: "discard" if "discard" in answers else list(answers)[-1]
        prompts.file_to_save = lambda parent, title, stem, kinds, *_: folder / ("out" + next(iter(kinds)))
        watch(partial(start_up._start, self.session, None), self.is_quiet, 1)
        watch(partial(self.window.opener.open_sample, "rents"), self.is_quiet, 2)

    def is_quiet(self):
        workers = self.document.workers
        return not (self.window.is_writing or workers.busy_lanes or workers.running)

    def time(self, name, action):
        self.times[name] = watch(action, self.is_quiet, _LINGER_SECONDS)

    def command(self, name, file=None):
        prompts.file_to_open, prompts.files_to_open = lambda *_: file, lambda *_: [file]
        if (action := self.window.commands.actions[name]).isEnabled():
            self.time(name, action.trigger)

    def confirm(self, name):
        dialog = next(dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible())
        assert dialog.confirm.isEnabled(), name
        self.time(name, dialog.confirm.click)

    def every_page(self):
        for parts in PARTS.values():
            for part in parts:
                self.command(part)

    def every_question(self):
        for question in QUESTIONS:
            self.command(question.command)

    def answers(self, path):
        self.command("predicted_columns")
        self.command("other_file", path)
        self.time("add to the report", self.window.workspace.visible_section_page().toggle_in_report)
        self.command("report")
        self.confirm("save the report")
        spec, table = self.document.project.spec, self.document.table
        half = replace(spec, filter=parse_formula("[Ads] > 50", table))
        self.time("filter", partial(self.document.choose, half))
        self.command("undo")

    def sources(self, path, shops):
        self.command("overview")
        self.command("add_columns", shops)
        self.confirm("look the columns up")
        self.command("use_with", path)
        self.command("add_rows", path)
        self.confirm("add the rows")
        self.command("save")
        self.command("summarise")
        self.confirm("make the summary")


def main(path, *others):
    """With the next month's file and a table of shops, the jobs that need those are timed too."""
    bench, path = Bench(Path(path).parent), Path(path)
    bench.time("open", partial(bench.window.opener.open_file, path))
    bench.every_page()
    bench.every_question()
    if others:
        next_month, shops = map(Path, others)
        bench.answers(next_month)
        bench.sources(next_month, shops)
    print(json.dumps(bench.times), flush=True)
    bench.session.finish()
    os._exit(0)
