"""Someone who uses the window at random. Each step has a seed of its own, so that a sequence can be replayed."""

import random
import re
import time
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QListView,
    QMenu,
    QSlider,
)

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Refusal
from linreg_gui.fitting.results import compute
from linreg_gui.model.run import SolverSettings
from linreg_gui.project.model import KeptRun, Model
from linreg_gui.state.view import Page
from linreg_gui.ui.kit import preferences, prompts
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.pages import PARTS
from linreg_gui.ui.shell.idle import build_when_idle
from linreg_gui.ui.shell.session import Session
from linreg_gui.ui.solvers.questions import QuestionsPage
from linreg_gui.wording.runs import about_whose_conclusions
from linreg_gui.wording.terms import term_names
from linreg_gui.wording.verdict import verdict_sentences
from tests.data.test_edits import TYPED
from tests.helpers import as_csv, flats

FILES = [
    as_csv(**flats()),
    as_csv(**flats(2500)),
    "Title\n日付;売上;利益\n2024/1/5;1,5;▲3\n2024/1/9;2,5;4\n2024/2/1;?;9\n2024/3/1;7;11\n合計;11;21\n",
    "a,b,c,y\n1,2,3,4\n2,4,1,9\n",
    as_csv(**{f"c{n}": np.random.default_rng(n).integers(0, 9, 5) for n in range(300)}),
    "",
    "a,b\nx,y\n",
    as_csv(
        Month=[f"{2020 + n // 36}-{n // 3 % 12 + 1}-1" for n in range(108)],
        Shop=["A", "B", "C"] * 36,
        Ads=[n * 7 % 11 or "" for n in range(108)],
        Won=["yes" if n * n % 7 < 2 else "no" for n in range(108)],
        Sales=[f"${n + n * 7 % 11 * 3 + n * n % 13 + 1}" for n in range(108)],
    ),
]
FIELDS = [*TYPED, *map(str, range(9)), "[Ads]*2", "LN([Sales])", "LAG([Sales],1)", "[Ads]>3", "[a]/[b]", "IF(", "A1:C9"]
WEIGHTS = {
    "menu": 30,
    "page": 12,
    "type": 14,
    "button": 20,
    "combo": 9,
    "field": 5,
    "item": 5,
    "column": 6,
    "terms": 6,
    "options": 4,
    "select": 5,
    "slide": 2,
    "tick": 3,
    "sources": 5,
    "restart": 0.4,
    "check": 35,
}


class Step(NamedTuple):
    name: str
    seed: int
    waits: bool
    """Until the background work is done. A step that found none waits when it is replayed."""

    def __str__(self):
        return f"{self.name}{':' if self.waits else '!'}{self.seed}"

    @classmethod
    def parse(cls, word):
        name, seed = re.split("[:!]", word)
        return cls(name, int(seed), ":" in word)


class RandomUse:
    def __init__(self, user, monkeypatch):
        self.user, self.rng, self.taken, self.compared = user, random.Random(), [], 0
        self.answer_dialogs(monkeypatch)
        build_when_idle(user.window)
        self.files = [user.folder / f"{number}.csv" for number in range(len(FILES))]
        for path, text in zip(self.files, FILES, strict=True):
            path.write_text(text, encoding="utf-8")

    def answer_dialogs(self, monkeypatch):
        rng = self.rng
        monkeypatch.setattr(
            prompts,
            "ask",
            lambda parent, question, answers, cancel="": rng.choice(
                [*answers, *["discard"] * ("discard" in answers), None]
            ),
        )
        monkeypatch.setattr(prompts, "ask_text", lambda *_: rng.choice([*TYPED, None]))
        monkeypatch.setattr(prompts, "ask_which", lambda parent, title, items: rng.randrange(len(items)))
        monkeypatch.setattr(
            prompts, "file_to_open", lambda *_: rng.choice([*self.files, self.user.folder / "out.linreg"])
        )
        monkeypatch.setattr(prompts, "files_to_open", lambda *_: rng.sample(self.files, rng.randrange(3)))
        monkeypatch.setattr(
            prompts,
            "file_to_save",
            lambda _, title, stem, kinds, variant=None: self.user.folder / f"out{rng.choice(list(kinds))}",
        )

    def start_afresh(self):
        # An earlier sequence may have folded the solver panel away, and so changed which buttons there are.
        preferences.remember("layout/solvers", "shown")
        self.new_window()
        self.user.window.opener.open_file(self.files[-1])
        self.settle()

    def settle(self):
        """A descent through thousands of terms may take minutes, so one that is visibly under way is stopped."""
        document, patience = self.user.document, time.monotonic() + 10
        while document.workers.busy_lanes and time.monotonic() < patience:
            self.user.bot.wait(1)
        if document.fresh and not document.finished:
            self.user.window.commands.actions["stop"].trigger()
        for page in self.user.visible(QuestionsPage):
            page.lane.cancel()
        self.user.settle()

    def next_step(self, rng):
        name = rng.choices(list(WEIGHTS), list(WEIGHTS.values()))[0] if self.user.document.is_open else "menu"
        return Step(name, rng.randrange(10_000), not self.user.document.workers.busy_lanes)

    def take(self, step):
        self.taken.append(step)
        if step.waits:
            self.settle()
        self.rng.seed(step.seed)
        getattr(self, step.name)()
        for _ in range(12):
            opened = [one for one in QApplication.topLevelWidgets() if one.isVisible()]
            if menu := next((one for one in opened if isinstance(one, QMenu)), None):
                self.pick_from(menu)
            elif self.user.dialog:
                self.rng.choice([self.field, self.field, self.combo, self.item, self.button, self.confirm])()
                self.settle()
        for widget in QApplication.topLevelWidgets():
            if isinstance(widget, QDialog | QMenu):
                widget.close()
        self.user.bot.wait(self.rng.choice([0, 1, 10]))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def shown(self, kind):
        """Any one that can be used, in the dialog if there is one."""
        found = (self.user.dialog or self.user.window).findChildren(kind)
        return self.rng.choice([one for one in found if one.isVisible() and one.isEnabled()] or [None])

    def page(self):
        self.to_the_table(*Page, *(part for parts in PARTS.values() for part in parts))

    def menu(self):
        actions = {
            name: action
            for name, action in self.user.window.commands.actions.items()
            if action.isEnabled() and name not in ("quit", "about")
        }
        slow = ("theme", "language", "report", "comparison", "manual", "compare", "blank", "sample", "paste_new")
        weights = [
            0.2 if name.startswith(slow) else 2 if name in ("open", "undo", "run", "stop") else 1 for name in actions
        ]
        QGuiApplication.clipboard().setText(self.rng.choice(["", "5", "1\t2\n3\tq\n", '"', FILES[0]]))
        self.rng.choices(list(actions.values()), weights)[0].trigger()

    def sources(self):
        """Their dialogs open only once the files have been read."""
        self.to_the_table("sources")
        self.user.window.commands.actions[
            self.rng.choice(["add_columns", "add_rows", "summarise", "use_with"])
        ].trigger()
        self.settle()

    def select(self):
        self.to_the_table()
        table = self.user.table
        for modifier in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier):
            self.user.bot.mouseClick(
                table.viewport(),
                Qt.MouseButton.LeftButton,
                modifier,
                QPoint(self.rng.randrange(400), self.rng.randrange(150)),
            )

    def to_the_table(self, *pages):
        self.user.window.commands.actions[self.rng.choice(pages or ("overview", "table"))].trigger()

    def type(self):
        self.to_the_table()
        table = self.user.table
        table.go_to(
            self.rng.randrange(len(self.user.document.table)), self.rng.randrange(len(self.user.document.table.columns))
        )
        self.user.bot.keyClick(table, Qt.Key.Key_F2)
        if editor := table.indexWidget(table.currentIndex()):
            editor.setText(self.rng.choice([*TYPED, *map(str, range(20))]))
            self.user.bot.keyClick(editor, self.rng.choice([Qt.Key.Key_Return, Qt.Key.Key_Tab, Qt.Key.Key_Escape]))

    def button(self):
        # A button's own menu would wait for a real mouse.
        if (button := self.shown(QAbstractButton)) and hasattr(button, "menu") and button.menu():
            button.menu().popup(QPoint())
        elif button:
            button.click()

    def confirm(self):
        self.user.bot.keyClick(self.user.dialog, Qt.Key.Key_Return)

    def field(self):
        if (field := self.shown(QLineEdit)) and not field.isReadOnly():
            field.selectAll()
            field.insert(self.rng.choice(FIELDS))
            self.user.bot.keyClick(field, Qt.Key.Key_Tab if self.user.dialog else Qt.Key.Key_Return)

    def item(self):
        """A click into a list, a table or a plot."""
        if view := self.shown(QAbstractScrollArea):
            area = view.viewport()
            where = QPoint(self.rng.choice([10, self.rng.randrange(area.width() + 1)]), self.rng.randrange(120))
            self.user.bot.mouseClick(area, Qt.MouseButton.LeftButton, pos=where)
            if isinstance(view, ListingView) and self.rng.random() < 0.3:
                self.user.bot.mouseDClick(area, Qt.MouseButton.LeftButton, pos=where)

    def column(self):
        self.to_the_table()
        table, position = self.user.table, self.rng.randrange(len(self.user.document.table.columns))
        table.scrollTo(table.model().index(0, position))
        self.user.click_column_arrow(position)

    def options(self):
        self.to_the_table("statistics")
        self.settle()
        for button in self.user.visible(QAbstractButton):
            if button.accessibleName() == tr("Options") and button.isEnabled():
                button.menu().popup(QPoint())

    def combo(self):
        if (box := self.shown(QComboBox)) and box.count():
            box.setCurrentIndex(self.rng.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def slide(self):
        if slider := self.shown(QSlider):
            slider.setValue(self.rng.randint(slider.minimum(), slider.maximum()))

    def tick(self):
        self.to_the_table("overview")
        features = self.user.see("From (features)", QListView)
        features.setCurrentIndex(features.model().index(self.rng.randrange(features.model().rowCount() + 1)))
        self.user.bot.keyClick(features, Qt.Key.Key_Space)

    def terms(self):
        self.to_the_table("overview")
        self.user.see("Add terms").menu().popup(QPoint())

    def pick_from(self, menu):
        top, action = menu, QAction()
        while menu and (choices := [a for a in menu.actions() if a.isEnabled() and not a.isSeparator()]):
            action = self.rng.choice(choices)
            menu = action.menu()
        top.close()
        action.trigger()

    def restart(self):
        """Close in the middle of a run."""
        user = self.user
        user.bot.waitUntil(lambda: not (user.window.is_writing or user.document.is_editing), timeout=60_000)
        user.window.commands.actions["run"].trigger()
        self.new_window()

    def new_window(self):
        user = self.user
        user.window.may_close = True
        assert user.window.close()
        user.window.deleteLater()
        user.session.deleteLater()
        user.session = Session(QApplication.instance())
        user.document = user.session.document
        build_when_idle(user.window)

    def check(self):
        """The screen against a fresh fit."""
        user, document = self.user, self.user.document
        user.window.finish_typing()
        if document.fresh:
            document.stop()
        self.settle()
        if not document.is_open or (document.refusal and document.refusal.code == "fit_cancelled"):
            return
        page = document.view.page
        self.to_the_table("overview")
        assert user.table.table_model.table is document.table
        assert user.table.model().rowCount() == len(document.table)
        try:
            scaling = document.project.model.selected_run.settings.scaling
            fresh = compute(
                document.project.with_model(
                    Model(document.project.spec, runs=(KeptRun(0, SolverSettings(scaling=scaling)),))
                )
            )
        except Refusal as refusal:
            assert (document.results, document.refusal.code) == (None, refusal.notice.code)
            # Most further steps would leave it refused, and check nothing.
            user.window.commands.actions["undo"].trigger()
            return
        listing = user.see("Coefficients", ListingView).listing
        assert [row[0] for row in listing.rows] == term_names(fresh.sample.terms)
        np.testing.assert_array_equal([row[1] for row in listing.rows], fresh.lab.run.coefficients)
        assert user.see("Verdict").text() == sentences(
            [*about_whose_conclusions(document.results.lab.run), *verdict_sentences(fresh.exact)]
        )
        user.menu(page)
        self.compared += 1
