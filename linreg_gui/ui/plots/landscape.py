"""Shaded contours of the cost in one scaling, with the paths of the runs that walked it."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Signal
from PySide6.QtWidgets import QGraphicsItem

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.landscape import Landscape, Pair, Plane
from linreg_gui.model.history import History
from linreg_gui.model.run import Run, Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.model import KeptRun
from linreg_gui.state.view import Extent
from linreg_gui.ui.kit.theme import Theme
from linreg_gui.ui.plots.base import Legend, replayed
from linreg_gui.ui.plots.callouts import Callout, Callouts
from linreg_gui.ui.plots.clipping import cut_off, is_inside
from linreg_gui.ui.plots.framing import frame_of, ring_depths, stretch_of
from linreg_gui.ui.plots.layers import Shading
from linreg_gui.ui.plots.magnifier import Magnifier, Walk
from linreg_gui.ui.plots.start_handle import StartHandle
from linreg_gui.ui.plots.trail import DottedTrail, TrailPlot, box_around
from linreg_gui.wording import landscape as words
from linreg_gui.wording.runs import legend_name

# A diverging run swings over the whole picture. Only so many of its steps are joined, and thinly.
_JOINED_DIVERGING_STEPS = 8
# More labels would cover the paths. The list of runs is then the legend.
_MOST_LABELLED_RUNS = 3
_PATH_WIDTH, _DIVERGING_WIDTH = 1.8, 1.0
# In pixels: about what the heading and the axes take from the plot's width and height.
_AXES_WIDTH, _AXES_HEIGHT = 70, 75


def landscape_scalings(lab: Lab) -> dict[str, ScalingKind]:
    """No scaling and at least one other, by the names under which their zoom is kept."""
    walked = {kept.settings.scaling for kept in lab.model.runs if kept.visible and not kept.settings.is_exact}
    scaled = [scaling for scaling in (ScalingKind.STANDARD, ScalingKind.RANGE) if scaling in walked]
    names = ("unscaled", "scaled", "range")
    return dict(zip(names, [ScalingKind.NONE, *(scaled or [ScalingKind.STANDARD])], strict=False))


@dataclass(frozen=True, eq=False)
class _Path:
    kept: KeptRun
    run: Run
    history: History
    points: Array

    @property
    def has_diverged(self) -> bool:
        return self.run.status == Status.DIVERGED


@dataclass(frozen=True, eq=False)
class _Start:
    theta: Array
    place: Array
    run_ids: list[int]


class LandscapePlot(TrailPlot):
    default_name = later("Cost landscape")
    trail_kind = DottedTrail
    start_moved = Signal(object, object)
    """The ids of the runs that share a start, and the scaled θ that they are to begin at."""
    start_released = Signal()

    def __init__(self, name: str = "", colours: Theme | None = None) -> None:
        super().__init__(name, colours)
        self.landscape: Landscape | None = None
        self.is_draggable = False
        self.handles: list[StartHandle] = []
        self._starts: list[_Start] = []
        self._subject: object = None
        self._frame: Extent = (0, 1), (0, 1)
        self.shading = Shading(self)
        self.magnifier = Magnifier(self)
        self.labels = Callouts(self, reserved=self.magnifier.area)
        if colours is None:
            for layer in (self.shading, self.magnifier, self.labels):
                layer.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        text, base = self.colours.text, self.colours.base
        self.answers = self.put(pg.InfiniteLine(0, 0, pen=self.pen(text, 2)))
        self.answers.hide()
        self.minimum = self.put(pg.ScatterPlotItem(symbol="star", size=24, pen=self.pen(base), brush=text))
        self.minimum.setZValue(4)
        self.start_marks = self.put(pg.ScatterPlotItem(size=12, pen=self.pen(text, 2), brush=base))
        self.start_marks.setZValue(4)
        self._ring_sample = pg.PlotCurveItem(pen=self.pen(self.colours.accent, alpha=110))
        self.view.sigTransformChanged.connect(self._place_handles)

    @property
    def is_held(self) -> bool:
        return any(handle.is_held for handle in self.handles)

    def legend_entries(self) -> Legend:
        marks = [(self._ring_sample, tr("Equal cost"))]
        if self.landscape:
            marks.insert(0, (self.minimum, words.minimum_name(self.landscape)))
        return [*super().legend_entries(), *marks]

    @replayed
    def show_lab(self, lab: Lab, scaling: ScalingKind, pair: Pair, by_pair: bool = False) -> None:
        """The axes are the pair of coefficients where those tell the whole story, and always with `by_pair`."""
        subject = lab.sample, scaling, pair, by_pair, lab.descents_on(scaling), self.is_held
        if subject == self._subject:
            return
        self._subject = subject
        # The ground must not move under a start that is being dragged.
        self._show(lab, self.landscape if self.landscape and self.is_held else lab.landscape(scaling, pair, by_pair))

    @replayed
    def show_walks(self, lab: Lab, landscape: Landscape) -> None:
        """On a landscape that was worked out beforehand."""
        self._show(lab, landscape)

    def _show(self, lab: Lab, landscape: Landscape) -> None:
        paths = [
            _Path(kept, run, run.history, landscape.place(run.history.thetas))
            for kept, run in lab.descents_on(landscape.surface.scaling.kind)
            if run.history
        ]
        self._starts = _starts_of(paths)
        if not self.is_held:
            self._show_ground(landscape, paths)
            self.name_axes(*words.axis_names(landscape, lab.sample.terms))
        self._show_paths(landscape, paths)
        self._show_starts()

    @replayed
    def show_moment(self, iteration: float) -> None:
        super().show_moment(iteration)
        self.magnifier.show_until(iteration)

    def resizeEvent(self, event: Any) -> None:
        # pyqtgraph calls this while it is still being built.
        if vars(self).get("landscape"):
            self._stretch()
        super().resizeEvent(event)

    def _show_ground(self, landscape: Landscape, paths: list[_Path]) -> None:
        bounded = [path.points for path in paths if not path.has_diverged]
        frame = frame_of(landscape, [start.place for start in self._starts], bounded)
        if landscape is self.landscape and frame == self._frame:
            return
        self.landscape, self._frame = landscape, frame
        self.shading.show_rings([landscape.contour(depth) for depth in ring_depths(landscape, frame)])
        self.minimum.setData(*landscape.minimum[:, None])
        self.answers.setVisible(landscape.plane == Plane.ANSWERS)
        self.answers.setValue(float(landscape.minimum[1]))
        self.set_heading(words.landscape_heading(landscape))
        self.setAccessibleDescription(words.about_the_view(landscape))
        self._stretch()
        self.set_home(*frame)
        self._apply_zoom()

    def _stretch(self) -> None:
        assert self.landscape is not None
        aspect = max(self.width() - _AXES_WIDTH, 1) / max(self.height() - _AXES_HEIGHT, 1)
        stretch = stretch_of(self.landscape, self._frame, aspect)
        self.view.setAspectLocked(True, 1 / stretch)
        self.labels.footnote = words.about_the_stretch(stretch)
        self.labels.update()

    def _show_paths(self, landscape: Landscape, paths: list[_Path]) -> None:
        shown = [path.kept for path in paths]
        self.trail_names = [legend_name(path.kept, path.run, among=shown) for path in paths]
        is_crowded = len(paths) > _MOST_LABELLED_RUNS
        ends, lines = [], []
        for trail, path, name in zip(self.make_trails(len(paths)), paths, self.trail_names, strict=True):
            assert isinstance(trail, DottedTrail)
            points = _until_it_leaves(path.points, self._frame) if path.has_diverged else path.points
            trail.last_joined = _JOINED_DIVERGING_STEPS if path.has_diverged else math.inf
            pen = self.run_pen(path.kept.id, _DIVERGING_WIDTH if path.has_diverged else _PATH_WIDTH)
            trail.fill(path.history, points[0], points[1], pen, box_around(*self._frame))
            in_frame = cut_off(points, self._frame)
            lines.append(in_frame)
            seen = in_frame[:, np.isfinite(in_frame).all(axis=0)]
            if seen.size and not is_crowded:
                detail = words.how_far(landscape, path.run, path.points)
                ends.append(Callout(seen[:, -1], name, detail, self.colours.run_colour(path.kept.id)))
        has_floor = landscape.plane != Plane.PAIR and landscape.is_valley
        floor = float(landscape.minimum[1]) if has_floor else None
        callouts = [*self._landmarks(landscape), *ends]
        if landscape.plane == Plane.ANSWERS:
            callouts.append(self._name_of_the_line(landscape))
        self.labels.show_callouts(callouts, lines, floor)
        walks = []
        if landscape.plane == Plane.PRINCIPAL:
            bounded = [path for path in paths if not path.has_diverged]
            walks = [Walk(path.history, path.points, self.colours.run_colour(path.kept.id)) for path in bounded]
        self.magnifier.show_walks(walks, self.shading.rings, self._frame, landscape.minimum)

    def _landmarks(self, landscape: Landscape) -> list[Callout]:
        landmarks = [Callout(landscape.minimum, words.minimum_name(landscape))]
        for start in self._starts:
            is_one_of_several = len(self._starts) > 1 or landscape.plane == Plane.ANSWERS
            name = tr("Start at zero") if is_one_of_several and not start.theta.any() else tr("Start")
            landmarks.append(Callout(start.place, name))
        return landmarks

    def _name_of_the_line(self, landscape: Landscape) -> Callout:
        """At the end of it that is further from pinv's label."""
        end = max(self._frame[0], key=lambda side: abs(side - landscape.minimum[0]))
        return Callout(np.array([end, landscape.minimum[1]]), tr("Every point on this line fits equally well"))

    def _show_starts(self) -> None:
        self.start_marks.setData(*np.array([start.place for start in self._starts]).reshape(-1, 2).T)
        while self.is_draggable and len(self.handles) < len(self._starts):
            handle, number = StartHandle(self), len(self.handles)
            handle.moved.connect(partial(self._move_start, number))
            handle.zero_wanted.connect(partial(self._zero_start, number))
            handle.released.connect(self.start_released)
            self.setTabOrder(self.handles[-1] if self.handles else self, handle)
            self.handles.append(handle)
        self._place_handles()

    def _place_handles(self, *_: Any) -> None:
        room = self.view.sceneBoundingRect().adjusted(-1, -1, 1, 1)
        for number, handle in enumerate(self.handles):
            is_in_sight = False
            if number < len(self._starts):
                spot = self.view.mapViewToScene(QPointF(*self._starts[number].place))
                is_in_sight = room.contains(spot)
            if is_in_sight:
                handle.put_at(self.viewportTransform().map(spot) + QPointF(self.viewport().pos()))
            handle.setVisible(is_in_sight or handle.is_held)

    def _move_start(self, number: int, position: QPointF) -> None:
        if self.landscape is None or number >= len(self._starts):
            return
        to_scene, _ = self.viewportTransform().inverted()
        wanted = self.view.mapSceneToView(to_scene.map(position - QPointF(self.viewport().pos())))
        place = np.clip([wanted.x(), wanted.y()], *np.array(self.view.viewRange()).T)
        start = self._starts[number]
        self.start_moved.emit(start.run_ids, self.landscape.moved_to(start.theta, place))

    def _zero_start(self, number: int) -> None:
        start = self._starts[number]
        self.start_moved.emit(start.run_ids, np.zeros_like(start.theta))
        self.start_released.emit()


def _starts_of(paths: list[_Path]) -> list[_Start]:
    starts: dict[tuple[float, ...], _Start] = {}
    for path in paths:
        start = _Start(path.history.thetas[0], path.points[:, 0], [])
        starts.setdefault(path.run.settings.start, start).run_ids.append(path.kept.id)
    return list(starts.values())


def _until_it_leaves(points: Array, frame: Extent) -> Array:
    """With gaps in place of all after the first point outside."""
    has_left = np.logical_or.accumulate(~is_inside(points, frame))
    return np.where(np.append(False, has_left[:-1]), np.nan, points)
