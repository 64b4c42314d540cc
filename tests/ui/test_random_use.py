"""Seeded random use of the real window. LINREG_RANDOM_ACTIONS and LINREG_RANDOM_SEED make it longer or different."""

import os
import random

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QListView, QMenu, QSlider

from linreg_gui.base.notices import Refusal
from linreg_gui.fitting.results import compute
from linreg_gui.model.run import SolverSettings
from linreg_gui.project.model import KeptRun, Model
from linreg_gui.ui.app import release_memory
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.shell.session import Session
from linreg_gui.wording.terms import term_names
from tests.data.test_edits import TYPED
from tests.helpers import as_csv, flats

ACTIONS = int(os.environ.get("LINREG_RANDOM_ACTIONS", "400"))
FILES = [
    as_csv(**flats()),
    as_csv(**flats(2500)),
    "Title\n日付;売上;利益\n2024/1/5;1,5;▲3\n2024/1/9;2,5;4\n2024/2/1;?;9\n2024/3/1;7;11\n合計;11;21\n",
    "a,b,c,y\n1,2,3,4\n2,4,1,9\n",
    as_csv(**{f"c{n}": np.random.default_rng(n).integers(0, 9, 5) for n in range(300)}),
    "",
    "a,b\nx,y\n",
]


class RandomUse:
    def __init__(self, user, seed):
        self.user, self.rng = user, random.Random(seed)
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
        monkeypatch.setattr(
            prompts, "file_to_save", lambda _, title, stem, kinds: self.user.folder / f"out{rng.choice(list(kinds))}"
        )

    def act(self):
        weights = {
            self.menu: 40,
            self.type: 18,
            self.button: 14,
            self.combo: 8,
            self.terms: 7,
            self.select: 6,
            self.slide: 3,
            self.tick: 3,
            self.restart: 0.4,
        }
        action = self.rng.choices(list(weights), list(weights.values()))[0] if self.user.document.is_open else self.menu
        action()
        for widget in QApplication.topLevelWidgets():
            if isinstance(widget, QMenu) and widget.isVisible():
                self.pick_from(widget)
            elif isinstance(widget, QDialog):
                widget.close()
        self.user.bot.wait(self.rng.choice([0, 1, 10]))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def shown(self, kind):
        return [widget for widget in self.user.window.findChildren(kind) if widget.isVisible() and widget.isEnabled()]

    def menu(self):
        actions = {
            name: action
            for name, action in self.user.window.commands.actions.items()
            if action.isEnabled() and name not in ("quit", "about")
        }
        slow = ("theme", "language", "pdf", "html", "comparison", "manual", "compare", "blank", "sample", "paste_new")
        weights = [
            0.2 if name.startswith(slow) else 2 if name in ("open", "undo", "run", "stop") else 1 for name in actions
        ]
        QGuiApplication.clipboard().setText(self.rng.choice(["", "5", "1\t2\n3\tq\n", '"', FILES[0]]))
        self.rng.choices(list(actions.values()), weights)[0].trigger()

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
        self.rng.choice([b for b in self.shown(QAbstractButton) if not (hasattr(b, "menu") and b.menu())]).click()

    def combo(self):
        if (boxes := self.shown(QComboBox)) and (box := self.rng.choice(boxes)).count():
            box.setCurrentIndex(self.rng.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def slide(self):
        for slider in self.rng.sample(sliders := self.shown(QSlider), min(1, len(sliders))):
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
        user.window.may_close = True
        assert user.window.close()
        user.window.deleteLater()
        user.session.deleteLater()
        user.session = Session(QApplication.instance())
        user.document = user.session.document

    def check_the_screen(self):
        user, document = self.user, self.user.document
        user.window.finish_typing()
        if document.fresh:
            document.stop()
        user.settle()
        if not document.is_open or (document.refusal and document.refusal.code == "fit_cancelled"):
            return 0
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
            return 0
        listing = user.see("Coefficients", ListingView).listing
        assert [row[0] for row in listing.rows] == term_names(fresh.sample.terms)
        np.testing.assert_array_equal([row[1] for row in listing.rows], fresh.lab.run.coefficients)
        user.menu(page)
        return 1


def test_random_use(user, monkeypatch):
    use = RandomUse(user, int(os.environ.get("LINREG_RANDOM_SEED", "0")))
    use.answer_dialogs(monkeypatch)
    compared, sizes = 0, []
    for done in range(1, ACTIONS + 1):
        use.act()
        if use.rng.random() < 0.4:
            compared += use.check_the_screen()
        if done % (ACTIONS // 10) == 0:
            # Tests run without the timer from which the app does this.
            release_memory()
            sizes.append((psutil.Process().memory_info().rss >> 20, len(QApplication.allWidgets())))
    print("MB and widgets:", sizes, "results compared:", compared)
    assert compared > ACTIONS / 20
    assert min(size for size, _ in sizes[-3:]) < max(size for size, _ in sizes[:5]) + 80
    assert min(count for _, count in sizes[-3:]) < 2000
