"""A page on whose landscapes the start of the runs can be dragged."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from linreg_gui.base.arrays import Array
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.starts import glimpse, with_start, without_twins
from linreg_gui.fitting.results import Results
from linreg_gui.model.run import Ending, Run, SolverSettings, Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.page import MovingPage
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.plots.landscape import LandscapePlot

# The part of a frame that the moved runs share.
_GLIMPSE_SECONDS = 0.008
# A start that the keys have left for so long is kept, and its runs are made in full.
_REST_MILLISECONDS = 250
# With more unknowns, finding the directions of a landscape takes long enough to be felt. So do the contours of
# any cost that is not quadratic.
_MOST_QUICK_UNKNOWNS = 300


class DraggingPage(MovingPage):
    """While a start moves, only the first steps of its runs are made, at once and without telling the document."""

    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__(document, playback)
        self._move_made: tuple[list[int], Array] | None = None
        """The runs and their new start, until the document has it."""
        self._glimpses: dict[SolverSettings, Run] = {}
        self._draggable: list[LandscapePlot] = []
        self._surveyed: set[object] = set()
        self._surveying: object = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._rest.timeout.connect(self._keep_start)
        follow(document.results_changed, self, self._forget_other_fit)

    def show_paths(self, lab: Lab) -> None:
        """All that follows a start as it moves."""
        raise NotImplementedError

    def allow_dragging(self, plot: LandscapePlot) -> None:
        plot.is_draggable = True
        self._draggable.append(plot)
        plot.start_moved.connect(self.move_start)
        plot.start_released.connect(self.release_start)

    def subject(self, results: Results) -> object:
        return super().subject(results), self.document.view.has_chosen_landscape(results.sample.terms)

    def show_lab(self, lab: Lab) -> None:
        self.show_paths(self._with_glimpses(lab))

    def _with_glimpses(self, lab: Lab) -> Lab:
        """They stand in until the runs themselves have begun."""
        if self._move_made:
            lab = replace(lab, model=with_start(lab.model, *self._move_made))
        elif lab.is_complete:
            self._glimpses = {}
        return lab.with_runs({**self._glimpses, **lab.by_settings})

    def show_landscape(self, plot: LandscapePlot, lab: Lab, scaling: ScalingKind) -> None:
        view, terms = self.document.view, lab.sample.terms
        choice = scaling, view.landscape_pair(terms), view.has_chosen_landscape(terms)
        is_quick = terms.unknowns <= _MOST_QUICK_UNKNOWNS and lab.sample.family.is_quadratic
        if is_quick or (lab.sample, choice) in self._surveyed:
            plot.show_lab(lab, *choice)
        elif not (self.lane.is_awaited and self._surveying is lab.sample):
            # One that is under way goes on, or each snapshot of a long run would begin it anew.
            self._surveying = lab.sample
            self.in_background(partial(lab.landscape, *choice), lambda _: self._note_survey((lab.sample, choice)))

    def move_start(self, run_ids: list[int], theta: Array) -> None:
        if self.results is None:
            return
        self._stop_outdated_runs(self.results.lab, run_ids)
        if self.playback.iteration < self.playback.stops[-1]:
            self.playback.seek(len(self.playback.stops))
        self._move_made = run_ids, theta
        lab = self.results.lab
        moved = [kept.settings for kept in with_start(lab.model, run_ids, theta).runs if kept.id in run_ids]
        self._glimpses = {settings: glimpse(lab, settings, _GLIMPSE_SECONDS / len(moved)) for settings in moved}
        self._redraw_paths()
        if not any(plot.is_held for plot in self._draggable):
            self._rest.start()

    def release_start(self) -> None:
        self._keep_start()
        self._redraw_paths()

    def _redraw_paths(self) -> None:
        if self.results:
            self.show_paths(self._with_glimpses(self.results.lab))
            self.show_moment(self.playback.iteration)

    def _keep_start(self) -> None:
        self._rest.stop()
        if self._move_made is None:
            return
        run_ids, theta = self._move_made
        self._move_made = None
        document = self.document
        model = with_start(document.project.model, run_ids, theta)
        moved = [kept.settings for kept in model.runs if kept.id in run_ids]
        document.edit_runs(without_twins(model))
        made = document.results.lab.by_settings if document.results else {}
        for settings in moved:
            # The start is back where it was when its run was stopped for moving.
            if settings in made and made[settings].reason == Ending.USER:
                document.run(settings)
        if moved:
            selected = model.selected_run.settings
            document.settings_recalled.emit(selected if selected in moved else moved[0])

    def _stop_outdated_runs(self, lab: Lab, run_ids: list[int]) -> None:
        """A long run from the last start would take the processor from the picture."""
        ended = {kept.id for kept, run in lab.runs if run.status != Status.RUNNING}
        unfinished = {kept.id for kept in lab.model.runs} - ended
        if unfinished and unfinished <= set(run_ids):
            self.document.stop()

    def _note_survey(self, choice: object) -> None:
        self._surveyed.add(choice)
        self._surveying = None
        self._redraw_paths()

    def _forget_other_fit(self) -> None:
        if self.document.fresh is None:
            self._move_made, self._glimpses, self._surveyed = None, {}, set()
