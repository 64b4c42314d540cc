"""Which part of a landscape is shown, how much it is stretched, and which contours are drawn."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.fitting.lab.landscape import Landscape, Plane
from linreg_gui.state.view import Extent

# The view follows a path this far beyond the starts and the minimum, as a share of the room that they take.
_PATH_REACH, _REACH_STAGES = 0.6, 3
# As a share of a stage.
_OVERSHOOT_IN_MARGIN = 0.1
# Shares of that room which are left on each side: across, and up.
_BOWL_MARGINS, _VALLEY_MARGINS, _ANSWER_MARGINS = (0.1, 0.1), (0.04, 0.04), (0.2, 0.06)
# The rings are seen beyond the minimum for this share of its distance from zero.
_BEYOND_MINIMUM = 0.3
# However it is stretched, a valley still looks this many times as long as wide.
_LEAST_SEEN_ELONGATION = 4
# Places that differ by less than the height over this may differ only by rounding, and are not drawn apart.
_MOST_WIDENING = 10_000
# Where all runs end at pinv's answer, the line reaches this share of its distance from zero to each side.
_LINE_REACH = 0.3
_ROUND_MULTIPLES = (1, 1.5, 2, 3, 4, 5, 7)
# Evenly spaced rings, so many up to that of θ = 0 and as many again beyond. Further ones are at least a ratio apart.
_EVEN_RINGS, _MOST_UNEVEN_RINGS, _RING_RATIO = 5, 5, 1.8
# The smallest ring is about this share of the view's length, and the largest is this far beyond its corners.
_SMALLEST_RING, _LARGEST_RING = 0.2, 2


def frame_of(landscape: Landscape, starts: Sequence[Array], paths: Sequence[Array]) -> Extent:
    """It holds zero, the minimum and the starts, and the paths as long as they keep near."""
    minimum = landscape.minimum
    landmarks = [np.zeros(2), minimum, *starts]
    if landscape.plane == Plane.ANSWERS:
        margins = _ANSWER_MARGINS
        landmarks += [path[:, -1] for path in paths]
        landmarks.append(minimum * (1 + _BEYOND_MINIMUM / 2))
        if np.ptp([landmark[0] for landmark in landmarks]) < minimum[1] / _MOST_WIDENING:
            landmarks += [np.array([side * _LINE_REACH * minimum[1], 0]) for side in (-1, 1)]
    elif landscape.is_valley:
        margins = _VALLEY_MARGINS
        if landscape.plane == Plane.PRINCIPAL:
            landmarks.append(np.array([0, 2 * minimum[1]]))
    else:
        margins = _BOWL_MARGINS
        landmarks += [minimum + side * _BEYOND_MINIMUM * np.linalg.norm(minimum) for side in (-1, 1)]
    points = _widened(np.array(landmarks).T, paths)
    sizes = np.ptp(points, axis=1)
    room = np.where(sizes > 0, sizes * margins, sizes.max() / 2 or 1.0)
    (left, bottom), (right, top) = (points.min(axis=1) - room).tolist(), (points.max(axis=1) + room).tolist()
    return (left, right), (bottom, top)


def _widened(landmarks: Array, paths: Sequence[Array]) -> Array:
    """The two corners. They move in a few stages, so that the ground keeps still while a slider is dragged."""
    low, high = landmarks.min(axis=1), landmarks.max(axis=1)
    points = np.hstack([landmarks, *paths])
    stage = _PATH_REACH / _REACH_STAGES * (high - low)
    overshoots = np.array([low - points.min(axis=1), points.max(axis=1) - high])
    stages = np.divide(overshoots, stage, out=np.zeros_like(overshoots), where=stage > 0)
    below, above = stage * np.clip(np.ceil(stages - _OVERSHOOT_IN_MARGIN), 0, _REACH_STAGES)
    return np.array([low - below, high + above]).T


def stretch_of(landscape: Landscape, frame: Extent, aspect: float) -> float:
    """How much longer a unit is drawn upwards than across, in a view that is `aspect` times as wide as high."""
    width, height = np.ptp(frame, axis=1)
    filling = float(width / height / aspect)
    # A level valley that is drawn longer still looks like one.
    is_level_valley = landscape.plane == Plane.PRINCIPAL and landscape.is_valley
    if landscape.plane == Plane.ANSWERS or (is_level_valley and filling < 1):
        return 1 / _round_down(min(1 / filling, _MOST_WIDENING))
    ring_aspect = float(landscape.reach[0] / landscape.reach[1])
    if ring_aspect > 1:
        return _round_down(min(filling, ring_aspect / _LEAST_SEEN_ELONGATION))
    return 1 / _round_down(min(1 / filling, 1 / ring_aspect / _LEAST_SEEN_ELONGATION))


def ring_depths(landscape: Landscape, frame: Extent) -> list[float]:
    """Ascending. One ring passes through θ = 0, inner ones show a valley's floor, and outer ones its walls."""
    (left, right), (bottom, top) = frame
    of_zero, *of_corners = landscape.depths(np.array([[0, left, left, right, right], [0, bottom, top, bottom, top]]))
    even = (of_zero or max(of_corners) / 2 or 1.0) * np.arange(1, 2 * _EVEN_RINGS + 1) / _EVEN_RINGS
    smallest = even[0]
    if landscape.plane != Plane.ANSWERS:
        smallest = _SMALLEST_RING * float((np.ptp(frame, axis=1) / landscape.reach).min())
    inner = _ladder(smallest, even[0])[:-1]
    outer = _ladder(even[-1], _LARGEST_RING * max(of_corners))[1:]
    return [*inner, *even.tolist(), *outer]


def _ladder(low: float, high: float) -> list[float]:
    if high <= low:
        return []
    rungs = min(int(math.log(high / low, _RING_RATIO)), _MOST_UNEVEN_RINGS)
    return np.geomspace(low, high, rungs + 1).tolist()


def _round_down(factor: float) -> float:
    """To a round number, and at least 1."""
    factor = max(factor, 1)
    power = 10.0 ** math.floor(math.log10(factor))
    return max((multiple * power for multiple in _ROUND_MULTIPLES if multiple * power <= factor), default=power)
