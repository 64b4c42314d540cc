"""The steps that compare. Each turns to its page first, since leaving a page can enter what was typed there."""

from collections import Counter

from PySide6.QtWidgets import QDialog

from linreg_gui.base.notices import Refusal
from linreg_gui.project.storage.file import load_project
from tests.ui.random_use import waiting
from tests.ui.random_use.actions.documents import open_ordinary
from tests.ui.random_use.comparing import saved, screen
from tests.ui.random_use.comparing.fresh import fresh_results
from tests.ui.random_use.comparing.workbooks import Workbooks
from tests.ui.random_use.hands import OutOfReach, on_top, require

WEIGHTS = {"check": 22, "hand_over": 3, "reopen": 0.7}


class Checks:
    def __init__(self, hands):
        self._hands, self._user = hands, hands.user
        self.workbooks = Workbooks(hands.user.folder)
        self.compared = Counter()
        self.step = 0
        """Its number names the files."""
        self._fresh = None

    def check(self):
        """The page in sight as the earlier steps have left it, and sometimes Overview."""
        fresh = self._at_rest()
        if topic := screen.compare_page(self._user, fresh):
            self.compared[topic] += 1
        page = self._hands.document.view.page
        if page == "overview" or self._hands.rng.random() < 0.3:
            fresh = self._at_rest("overview")
            screen.compare_overview(self._user, fresh)
            self.compared["overview"] += 1
            self._hands.command(page)

    def hand_over(self):
        """One prediction with its intervals: on screen, from the saved project, and in the workbook."""
        hands = self._hands
        fresh = self._at_rest("what_if")
        point = screen.compare_what_if(self._user, fresh)
        saved.compare_answers(load_project(self._save()), fresh, point)
        self.compared["saved project"] += 1
        path = hands.user.folder / f"step {self.step}.xlsx"
        hands.command_with("workbook", path)
        self.workbooks.expect(path, fresh, point)
        self.compared[f"workbook, {fresh.sample.family.name}"] += 1

    def reopen(self):
        """The run goes on with the saved project, which has neither its sources nor anything to undo."""
        self._at_rest()
        before = self._hands.project
        self._hands.open(self._save())
        assert self._hands.project is not before
        saved.compare_projects(self._hands.project, before)
        self.check()

    def _save(self):
        path = self._hands.user.folder / f"step {self.step}.linreg"
        self._hands.command_with("save_as", path)
        assert not self._hands.document.is_modified
        saved.compare_projects(load_project(path), self._hands.project)
        return path

    def _at_rest(self, page=None):
        """Fresh results for the project, once the window is at rest and what is on every page agrees with them."""
        self._come_to_rest(page)
        document = self._hands.document
        screen.compare_table(self._user)
        if document.refusal and document.refusal.code == "fit_cancelled":
            raise OutOfReach
        try:
            fresh = self._fresh_results()
        except Refusal as refusal:
            assert (document.results, document.refusal.code) == (None, refusal.notice.code)
            self.compared["refusal"] += 1
            self._leave_refusal()
            raise OutOfReach from None
        assert document.finished, document.refusal
        screen.compare_rows_line(self._user, fresh)
        screen.compare_predicted_columns(self._user, fresh)
        self.compared["result"] += 1
        return fresh

    def _come_to_rest(self, page):
        hands = self._hands
        require(hands.document.is_open)
        while True:
            hands.close_dialogs()
            hands.window.finish_typing()
            if page:
                hands.command(page)
            waiting.come_to_rest(self._user)
            # Work that was under way may have opened a dialog, or led to another page.
            if not on_top(QDialog) and (page is None or self._is_in_sight(page)):
                return

    def _is_in_sight(self, page):
        workspace = self._hands.window.workspace
        shown = workspace.pages[self._hands.document.view.page]
        if page == "overview":
            return self._hands.document.view.page == page
        return page in getattr(shown, "parts", {}) and shown.parts[page].isVisible()

    def _fresh_results(self):
        document = self._hands.document
        if self._fresh is None or self._fresh[0] is not document.finished:
            self._fresh = None
            self._fresh = document.finished, fresh_results(document.project, document.finished)
        return self._fresh[1]

    def _leave_refusal(self):
        """Most further steps would leave it refused, and check nothing."""
        hands = self._hands
        if hands.document.history.can_undo and hands.rng.random() < 0.7:
            hands.command("undo")
        else:
            open_ordinary(hands)
