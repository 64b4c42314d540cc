"""The filters that put several models on the same rows."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import numpy as np

from linreg_gui.base.notices import Refusal
from linreg_gui.fitting.sample.base import Sample
from linreg_gui.fitting.sample.drawing import draw_sample
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import Call, Constant
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.project import Project
from linreg_gui.project.steps import ShareRows, with_steps


def sharing_rows(samples: Mapping[int, Sample]) -> ShareRows | None:
    """By the models' ids. None if they have the same rows already, or can't all be fitted on those that they share."""
    shared = np.logical_and.reduce([sample.used for sample in samples.values()])
    conditions = dict.fromkeys(condition for sample in samples.values() for condition in _conditions(sample))
    too_wide = {model: sample for model, sample in samples.items() if not np.array_equal(sample.used, shared)}
    if not too_wide or not conditions:
        return None
    condition = reduce(lambda first, second: Call("AND", (first, second)), conditions)
    with suppress(Refusal):
        narrowed = (draw_sample(sample.table, replace(sample.spec, filter=condition)) for sample in too_wide.values())
        if all(np.array_equal(sample.used, shared) for sample in narrowed):
            return ShareRows(tuple((model, condition) for model in too_wide), int(shared.sum()))
    return None


def with_steps_on_shared_rows(project: Project, first_steps: Mapping[int, int]) -> Project:
    stepped = with_steps(project, first_steps)
    others = {model.id for model in project.models} - {project.active}
    samples = {}
    for model in stepped.models:
        if model.id not in others:
            with suppress(Refusal):
                samples[model.id] = draw_sample(stepped.table, model.spec)
    fix = sharing_rows(samples)
    return fix.edited(stepped) if fix else stepped


def _conditions(sample: Sample) -> list[Expression]:
    """What a row must meet to be among its rows."""
    spec = sample.spec
    conditions = [spec.filter] if spec.filter else []
    for key in sample.gaps:
        if key != spec.target:
            conditions.append(Call("NOT", (Call("ISBLANK", (Variable(key),)),)))
    if spec.weights and (sample.table.column(spec.weights.key).cells.numbers == 0).any():
        conditions.append(Call("<>", (Variable(spec.weights.key), Constant("0"))))
    return conditions
