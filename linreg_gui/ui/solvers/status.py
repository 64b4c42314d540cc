"""How the descent ended. It is about the solver, so it never looks like praise for the model."""

from linreg_gui.base.i18n import tr
from linreg_gui.model.run import Ending, Status
from linreg_gui.project.model import EXACT_RUN
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.frames import Dimmer
from linreg_gui.ui.kit.message_line import MessageLine
from linreg_gui.wording.comparisons import conclusion
from linreg_gui.wording.runs import run_fixes, verdict

_TONES = {Status.STOPPED: "warning", Status.DIVERGED: "bad"}


class RunStatus(MessageLine):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._dimmer = Dimmer(self)
        follow(document.results_changed, self, self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        results = self._document.fresh
        self._dimmer.set_current(results is not None)
        if self._document.results is None:
            self.show_message(tr("There is no result yet."), "plain")
        elif results and results.lab.model.selected == EXACT_RUN and (summary := conclusion(results.lab)):
            self.show_message(summary, "plain")
        elif results:
            run = results.lab.featured[1] if results.lab.featured else results.lab.run
            tone = "plain" if run.reason == Ending.NO_MINIMUM else _TONES.get(run.status, "plain")
            self.show_message(verdict(results.lab, run), tone, run_fixes(run, results.lab))
