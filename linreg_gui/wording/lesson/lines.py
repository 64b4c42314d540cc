"""The lesson's picture of the equations, as lines over two coefficients."""

from itertools import cycle

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.expressions.column import Level
from linreg_gui.wording.lesson.parts import Part, RowLines
from linreg_gui.wording.terms import term_name

_LINES, _MOST_NUMBERS_SEARCHED = 5, 200_000


def about_the_lines(lab: Lab) -> list[Part]:
    """Nothing with a penalty, whose answer is not the point that misses least."""
    rows, unknowns = len(lab.sample), lab.sample.terms.unknowns
    if unknowns < 2 or lab.sample.spec.penalty:
        return []
    if rows > unknowns or lab.exact.is_unique:
        return [_about_the_rows(lab), _row_lines(lab)]
    if rows * unknowns > _MOST_NUMBERS_SEARCHED:
        return []
    about = tr(
        "Every point on this line is a θ that gives the same predictions for your rows. Two coefficients are drawn, "
        "and any others follow along. The star is the shortest θ in standard scaling."
    )
    return [about, _equally_good_line(lab)]


def _about_the_rows(lab: Lab) -> str:
    said = [tr("Each line holds all pairs of two coefficients that fit one of your rows exactly.")]
    if lab.sample.terms.unknowns > 2:
        said.append(tr("The other coefficients are held at their exact values."))
    if lab.exact.is_perfect:
        said.append(tr("Your fit is perfect, so here they do meet."))
    else:
        said.append(tr("They don't meet in one point, so we look for the point that misses least: the star."))
    return sentences(said)


def _equally_good_line(lab: Lab) -> RowLines:
    """Along one direction that changes no prediction, over the two coefficients that it moves most."""
    sample = lab.sample
    # One more column than there are rows is enough to hold such a direction.
    x = lab.scaling(ScalingKind.STANDARD).apply(sample.block(slice(None)))[:, : len(sample) + 1]
    direction = np.linalg.svd(x)[2][-1]
    pair = sorted(np.argsort(-np.abs(direction))[:2].tolist())
    across, up = direction[pair]
    normals, best = np.array([[-up, across]]), _best_point(lab, pair)
    names = [tr("Equally good θ")]
    title = tr("A whole line of answers")
    return RowLines(normals, normals @ best, names, best, _axis_names(lab, pair), title, tr("Shortest θ"))


def _row_lines(lab: Lab) -> RowLines:
    """In standard scaling, where the lines point in different directions."""
    sample, terms = lab.sample, lab.sample.terms
    pair = [0, _second_coefficient(lab)]
    stride = max(1, len(sample) * terms.unknowns // _MOST_NUMBERS_SEARCHED)
    scaling = lab.scaling(ScalingKind.STANDARD)
    normals = scaling.apply(sample.block(slice(None, None, stride)))[:, pair]
    residuals, rows = lab.exact.residuals[::stride], sample.rows[::stride]
    # From each fifth of the directions, a row that misses the answer by a typical amount, on either side in turn.
    groups = np.array_split(np.argsort(np.arctan2(normals[:, 1], normals[:, 0])), min(_LINES, len(normals)))
    misses = cycle([lab.exact.rmse, -lab.exact.rmse])
    picked = [int(group[np.abs(residuals[group] - miss).argmin()]) for group, miss in zip(groups, misses, strict=False)]
    best = _best_point(lab, pair)
    picked = [row for row in picked if normals[row].any()]
    names = [tr("Row {number}", number=str(sample.table.row_numbers[rows[row]])) for row in picked]
    offsets = normals[picked] @ best + residuals[picked]
    title = tr("Each row is an equation")
    return RowLines(normals[picked], offsets, names, best, _axis_names(lab, pair), title, tr("Least squares"))


def _second_coefficient(lab: Lab) -> int:
    """If possible one that the data determine, and that is not of a category, whose lines have two directions only."""
    terms, determined = lab.sample.terms, lab.exact.determined

    def drawbacks(at: int) -> tuple[bool, bool]:
        return not determined[at], isinstance(terms.expressions[at - terms.intercept].factors[0], Level)

    return min(range(1, terms.unknowns), key=drawbacks)


def _best_point(lab: Lab, pair: list[int]) -> Array:
    return lab.scaling(ScalingKind.STANDARD).to_scaled(lab.exact_coefficients(ScalingKind.STANDARD))[pair]


def _axis_names(lab: Lab, pair: list[int]) -> tuple[str, str]:
    first, second = (tr("Scaled θ of {term}", term=term_name(lab.sample.terms, at)) for at in pair)
    return first, second
