"""Measuring the real window from inside its event loop. `speed.py` runs this in a process of its own."""

import json
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

import psutil
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from linreg_gui.state.view import Page
from linreg_gui.ui import app as start_up
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.pages import PARTS
from linreg_gui.ui.overview.result import ResultPanel
from linreg_gui.ui.overview.variables import VariablesPanel
from linreg_gui.ui.plots.cost import CostPlot
from linreg_gui.ui.plots.predictions import PredictionPlot
from linreg_gui.ui.shell.report_dialog import ReportDialog
from linreg_gui.ui.shell.session import Session
from linreg_gui.ui.table.view import TableView


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def watch(action, is_done, linger=0.0):
    """The milliseconds until it is done, and the longest gap between ticks of a 1 ms timer."""
    loop, timer, ticks, ends = QEventLoop(), QTimer(), [], []

    def tick():
        ticks.append(perf_counter())
        if len(ticks) == 1:
            action()
        elif ticks[-1] - ticks[0] > 120:
            loop.exit(1)
        elif ends or is_done():
            ends.append(ticks[-1])
            if ticks[-1] - ends[0] >= linger:
                loop.quit()

    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start(1)
    assert not loop.exec(), "it never finished"
    timer.stop()
    return 1000 * (ends[0] - ticks[0]), 1000 * max(b - a for a, b in zip(ticks, ticks[1:], strict=False))  # noqa: RUF007


def main(small, large):
    app = QApplication([])
    start_up.prepare_interpreter(app)
    session = Session(app)
    window, document, found = session.window, session.document, {}
    prompts.ask = lambda parent, question, answers, *_: "discard" if "discard" in answers else list(answers)[-1]

    def is_quiet():
        return not (window.is_writing or document.workers.busy_lanes or document.workers.running)

    def shown(kind):
        return next(one for one in window.findChildren(kind) if one.isVisible())

    def time_edits(count):
        """Until the coefficients are painted, and until the plots are."""
        table, times = window.findChild(TableView).table_model, {"coefficients": [], "plots": []}
        watched = {
            "coefficients": (
                Paints(shown(ResultPanel).coefficients.viewport()),
                lambda: document.estimate or document.fresh,
            ),
            "plots": (Paints(shown(PredictionPlot).viewport()), lambda: document.finished),
        }
        for number in range(2 * count):
            part = list(watched)[number % 2]
            paints, is_there = watched[part]

            def is_drawn(paints=paints, is_there=is_there):
                # Only a paint that follows the result counts.
                if not is_there():
                    paints.count = 0
                return paints.count

            paints.count = 0
            times[part].append(watch(partial(table.setData, table.index(number, 3), str(number)), is_drawn)[0])
            watch(lambda: None, is_quiet, 0.1)
        return times

    def export_workbook():
        window.commands.actions["workbook"].trigger()
        QTimer.singleShot(5000, window.activity.cancel.click)

    def scroll():
        bar = window.findChild(TableView).verticalScrollBar()
        for step in range(20):
            QTimer.singleShot(20 * step, lambda step=step: bar.setValue(step * bar.maximum() // 19))

    watch(lambda: start_up._start(session, None), lambda: not document.workers.running, 1.5)
    found["idle"] = psutil.Process().memory_info().rss / 1e6
    first_table = watch(lambda: window.opener.open_sample("rents"), is_quiet, 2.5)[1]
    found["idle_with_sample"] = psutil.Process().memory_info().rss / 1e6
    watch(lambda: window.opener.open_file(Path(small)), is_quiet, 2.5)
    found["edits 10,000"] = time_edits(15)

    with tempfile.TemporaryDirectory() as folder:
        prompts.file_to_save = lambda parent, title, stem, kinds, *_: Path(folder) / ("out" + next(iter(kinds)))
        actions = window.commands.actions
        steps = {
            "open": lambda: window.opener.open_file(Path(large)),
            "scroll": scroll,
            "select all": actions["select_all"].trigger,
            "sort": actions["sort_up"].trigger,
            "autosave": session.autosaver.save_now,
            "fit": lambda: window.findChild(VariablesPanel).intercept.click(),
            "undo": actions["undo"].trigger,
            **{name: actions[name].trigger for name in (*Page, *(part for parts in PARTS.values() for part in parts))},
            "preview the report": actions["report"].trigger,
            "save the PDF": lambda: window.findChild(ReportDialog).confirm.click(),
            "export a workbook": export_workbook,
        }
        found["stalls"] = {name: watch(step, is_quiet, 0.6)[1] for name, step in steps.items()}
        found["stalls"]["first table"] = first_table
        actions["overview"].trigger()
        watch(lambda: None, is_quiet, 0.5)
        found["edits 1,000,000"] = time_edits(5)
        found["stalls"]["compare"] = watch(actions["compare_solvers"].trigger, is_quiet, 2.5)[1]
        playback, paints = window.workspace.playback, Paints(shown(CostPlot).viewport())

        def is_scrubbed():
            playback.seek(paints.count % 5)
            return paints.count >= 100

        found["frames"] = 100_000 / watch(lambda: None, is_scrubbed)[0]
    print(json.dumps(found))
    window.may_close = True
    window.close()
