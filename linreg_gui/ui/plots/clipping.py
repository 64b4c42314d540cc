"""Cutting lines and shapes off at a box, without turning them. Points are 2 × n."""

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.state.view import Extent

# An infinite coordinate is taken as this, so that the way to it has a direction.
_FAR = 1e300


def is_inside(points: Array, box: Extent) -> Mask:
    low, high = _corners(box)
    return np.asarray(((points >= low) & (points <= high)).all(axis=0))


def cut_off(points: Array, box: Extent) -> Array:
    """A point just outside the box is moved to where the line leaves it. Those that follow outside become gaps."""
    inside = is_inside(points, box)
    cut = np.where(inside, points, np.nan)
    leaving = np.flatnonzero(inside[:-1] & ~inside[1:])
    if leaving.size:
        _, cut[:, leaving + 1] = _clipped_segments(points[:, leaving], points[:, leaving + 1], box)
    return cut


def clipped_line(points: Array, box: Extent) -> Array:
    """The parts of a line that are in the box, with gaps between them."""
    inside = is_inside(points, box)
    if inside.all():
        return points
    entries, exits = _clipped_segments(points[:, :-1], points[:, 1:], box)
    # Each segment gives its entry if it comes from outside, its end, and a gap if it leaves.
    parts = np.stack([entries, exits, np.full_like(exits, np.nan)], axis=2)
    is_seen = np.isfinite(exits).all(axis=0)
    is_entering = ~inside[:-1]
    is_entering[:1] = True
    return parts[:, np.column_stack([is_entering & is_seen, is_seen, ~inside[1:]])]


def clipped_shape(corners: Array, box: Extent) -> Array:
    """The part of a polygon that is in the box (Sutherland and Hodgman)."""
    for axis, (low, high) in enumerate(box):
        corners = _within(corners, corners[axis] - low)
        corners = _within(corners, high - corners[axis])
    return corners


def _within(corners: Array, clearances: Array) -> Array:
    is_kept = clearances >= 0
    if is_kept.all():
        return corners
    crosses = is_kept != np.roll(is_kept, -1)
    shares = clearances / np.where(crosses, clearances - np.roll(clearances, -1), np.inf)
    crossings = corners + shares * (np.roll(corners, -1, axis=1) - corners)
    return np.stack([corners, crossings], axis=2)[:, np.column_stack([is_kept, crosses])]


def _clipped_segments(starts: Array, ends: Array, box: Extent) -> tuple[Array, Array]:
    """Where each enters and leaves the box (Liang and Barsky); NaN for one that misses it."""
    low, high = _corners(box)
    starts, ends = np.clip(starts, -_FAR, _FAR), np.clip(ends, -_FAR, _FAR)
    moves = ends - starts
    with np.errstate(all="ignore"):
        to_low, to_high = (low - starts) / moves, (high - starts) / moves
        is_between = (starts >= low) & (starts <= high)
        standing = np.where(is_between, np.inf, -np.inf)
        first = np.where(moves == 0, -standing, np.minimum(to_low, to_high)).max(axis=0).clip(min=0)
        last = np.where(moves == 0, standing, np.maximum(to_low, to_high)).min(axis=0).clip(max=1)
        entries, exits = (
            np.where(first <= last, np.clip(starts + share * moves, low, high), np.nan) for share in (first, last)
        )
    return entries, exits


def _corners(box: Extent) -> tuple[Array, Array]:
    spans = np.array(box)
    return spans[:, :1], spans[:, 1:]
