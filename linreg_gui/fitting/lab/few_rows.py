"""A fit with more unknowns than rows, made from the user's own table where that can be done."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from linreg_gui.base.notices import Refusal
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.samples import sample_project

_MOST_ROWS, _FEWEST_ROWS = 5, 2
_FIRST_ROWS_TRIED = 20
# How far to the side the other start lies, as a share of the shortest answer's length.
_SIDEWAYS_SHARE = 0.7


def is_wide(sample: Sample) -> bool:
    return sample.terms.unknowns > len(sample)


def with_few_rows(lab: Lab) -> Lab | None:
    """Without the penalty, which would pick one answer. None if even two rows determine the model."""
    sample = lab.sample
    spec = replace(sample.spec, penalty=None, search=None, by=None)
    if is_wide(sample):
        return Lab(lab.model, fit(spec, sample.table), {}) if sample.spec.penalty else lab
    order = sample.rows[sample.file_order[: _FIRST_ROWS_TRIED + _MOST_ROWS]]
    # Few rows hold few of a category's levels, and may all have one value of the target.
    for count in range(min(sample.terms.unknowns - 1, _MOST_ROWS), _FEWEST_ROWS - 1, -1):
        for first in range(len(order) - count + 1):
            rows = np.zeros(len(sample.table), dtype=bool)
            rows[order[first : first + count]] = True
            with suppress(Refusal):
                if is_wide((fitted := fit(spec, sample.table, rows)).sample):
                    return Lab(lab.model, fitted, {})
    return None


def exam_scores(lab: Lab) -> Lab:
    """The invented sample, with this lab's runs."""
    project = sample_project("exam_scores")
    return Lab(project.model.with_runs_of(lab.model), fit(project.spec, project.table), {})


def sideways_start(lab: Lab, scaling: ScalingKind) -> tuple[float, ...]:
    """Away from zero in a direction that changes no prediction."""
    x = lab.scaling(scaling).apply(lab.sample.block(slice(None)))
    anywhere = np.random.default_rng(0).standard_normal(x.shape[1:])
    direction = anywhere - np.linalg.lstsq(x, x @ anywhere)[0]
    shortest = lab.scaling(scaling).to_scaled(lab.exact_coefficients(scaling))
    start = _SIDEWAYS_SHARE * np.linalg.norm(shortest) * direction / np.linalg.norm(direction)
    return tuple(start.tolist())
