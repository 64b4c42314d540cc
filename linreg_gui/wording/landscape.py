"""The words in and under a picture of the cost."""

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab.landscape import Landscape, Plane
from linreg_gui.fitting.sample.terms import Terms
from linreg_gui.model.run import Run, Status
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.wording.runs import steps_text
from linreg_gui.wording.terms import term_name

_TITLES = {
    ScalingKind.NONE: later("Unscaled"),
    ScalingKind.STANDARD: later("Scaled"),
    ScalingKind.RANGE: later("Scaled by range"),
}
# Contours that are less elongated than the first look round. Beyond the second, rounding hides how long they are.
_ROUND_ELONGATION, _ENDLESS_ELONGATION = 1.2, 1e7
# A direction is named after a coefficient that has this share of its squared length.
_MAIN_SHARE = 0.8
# A run that has come this share of the way looks as if it had arrived.
_ALL_THE_WAY = 0.95


def landscape_heading(landscape: Landscape) -> str:
    title = tr(_TITLES[landscape.surface.scaling.kind])
    if landscape.plane == Plane.ANSWERS and landscape.surface.has_minimum:
        return tr("{title}: many answers are equally good", title=title)
    if not landscape.surface.has_minimum:
        return tr("{title}: a slope without a bottom", title=title)
    if not landscape.is_elliptic:
        return (
            tr("{title}: a narrow valley", title=title) if landscape.is_valley else tr("{title}: a bowl", title=title)
        )
    if landscape.elongation < _ROUND_ELONGATION:
        return tr("{title}: a round bowl", title=title)
    if landscape.elongation > _ENDLESS_ELONGATION:
        return tr("{title}: a valley millions of times as long as wide", title=title)
    times = two_digits(landscape.elongation)
    if landscape.is_valley:
        return tr("{title}: a valley {times} times as long as wide", title=title, times=times)
    return tr("{title}: a bowl {times} times as long as wide", title=title, times=times)


def axis_names(landscape: Landscape, terms: Terms) -> tuple[str, str]:
    if landscape.plane == Plane.ANSWERS:
        return tr("A change of θ that alters no prediction"), tr("From zero towards the nearest answer")
    across, up = (_main_term(axis, terms) for axis in landscape.axes)
    if landscape.plane == Plane.PAIR:
        return f"θ  {across}", f"θ  {up}"
    return (
        tr("Flattest: mostly {name}", name=across) if across else tr("Flattest direction"),
        tr("Steepest: mostly {name}", name=up) if up else tr("Steepest direction"),
    )


def about_the_view(landscape: Landscape) -> str:
    drawn, whole = landscape.surface.sketch.design.rows, landscape.surface.design.rows
    if drawn < whole:
        words = later("Rings join equal costs in a slice through the star, estimated from {count} of the {total} rows.")
        return tr(words, count=drawn, total=whole)
    if not landscape.surface.has_minimum:
        return tr("Rings join equal costs in a slice through Firth's answer. Beyond it the cost keeps falling.")
    if landscape.plane == Plane.ANSWERS:
        return tr("A slice through zero and the best answers. Paths are their shadows on it.")
    if landscape.surface.design.unknowns == len(landscape.axes):
        return tr("Rings join equal costs. This is the whole surface.")
    if landscape.is_lowest:
        return tr("Rings join equal costs, with every direction that is out of sight at its best.")
    return tr("Rings join equal costs in a slice through the minimum. Paths are their shadows on it.")


def minimum_name(landscape: Landscape) -> str:
    if not landscape.surface.has_minimum:
        return tr("Firth's answer")
    return tr("The best answer nearest to zero") if landscape.plane == Plane.ANSWERS else tr("Minimum")


def about_the_stretch(stretch: float) -> str:
    """`stretch` is how much longer a unit is drawn upwards than across."""
    if stretch > 1:
        return tr("Height stretched {times} times", times=two_digits(stretch))
    if stretch < 1:
        return tr("Width stretched {times} times", times=two_digits(1 / stretch))
    return ""


def how_far(landscape: Landscape, run: Run, path: Array) -> str:
    """Its steps, and for a run that was left in a valley, how much of the valley's length it has covered."""
    length = landscape.minimum[0] - path[0, 0]
    is_on_its_way = run.status == Status.STOPPED and landscape.surface.has_minimum and not run.has_overshot
    if landscape.plane == Plane.PRINCIPAL and landscape.is_valley and is_on_its_way and length:
        share = float((path[0, -1] - path[0, 0]) / length)
        if 0 < share < _ALL_THE_WAY:
            return tr("{steps}, only {share} of the way", steps=steps_text(run), share=numerals.percent(share, 2))
    return steps_text(run)


def two_digits(number: float) -> str:
    return numerals.rounded(float(f"{number:.2g}"), 2)


def _main_term(direction: Array, terms: Terms) -> str:
    largest = int(np.abs(direction).argmax())
    if direction[largest] ** 2 < _MAIN_SHARE:
        return ""
    return tr("the intercept") if terms.intercept and largest == 0 else term_name(terms, largest)
