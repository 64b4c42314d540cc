"""Features that give the target away."""

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.diagnostics import group_test
from linreg_gui.project.expressions.calls import present_keys
from linreg_gui.project.fixes import DropColumn
from linreg_gui.project.formulas.columns import source_keys

_FEWEST_ROWS, _FEWEST_ROWS_PER_LEVEL = 15, 4
_ROWS_TESTED, _MOST_FEATURES_TESTED, _MOST_NOTICES = 2000, 300, 3
# A feature leaks if it explains this share of the target alone; or the lower one, if it is also about the same size.
_ALL_BUT, _NEARLY_ALL, _SAME_SIZE_MISS = 0.9995, 0.99, 0.15

LEAK = NoticeKind(
    "leak",
    Severity.WARNING,
    later(
        "{column} is all but {target} itself. If it is not known before {target} is, the fit is too good to be true."
    ),
    lambda facts: [DropColumn(facts["key"], facts["column"])],
)
FORMULA_LEAK = NoticeKind(
    "formula_leak",
    Severity.WARNING,
    later("{column} is computed from {target} itself, which leaks the answer into the model."),
    LEAK.fixes,
)

TARGET_FROM_FEATURES = NoticeKind(
    "target_from_features",
    Severity.WARNING,
    later("{target} is computed from features such as {column}, which leaks the answer into the model."),
    LEAK.fixes,
)


def leak_notices(sample: Sample) -> list[Notice]:
    table, target, features = sample.table, sample.target, sample.terms.features
    # A calibration line has one feature that is all but the target, and is meant to.
    is_testable = len(features) > 1 and len(sample) >= _FEWEST_ROWS
    rows = slice(None, None, max(1, len(sample) // _ROWS_TESTED))
    notices = []
    for key, feature in list(features.items())[:_MOST_FEATURES_TESTED]:
        facts = {"column": feature.name, "target": target.name, "key": key}
        if table.column(key).formula:
            if target.key in source_keys(table, key, present_keys):
                notices.append(FORMULA_LEAK(**facts))
        elif is_testable and _gives_away(feature, sample.values[key][sample.rows[rows]], sample.actual[rows]):
            notices.append(LEAK(**facts))
    parts = present_keys(target.formula) if target.formula else set()
    if target.formula and parts and parts <= features.keys():
        key = next(key for key in target.formula.keys if key in parts)
        notices.append(TARGET_FROM_FEATURES(column=table.names[key], target=target.name, key=key))
    return notices[:_MOST_NOTICES]


def _gives_away(feature: Feature, x: Array, y: Array) -> bool:
    if feature.is_category:
        has_enough_rows = _FEWEST_ROWS_PER_LEVEL * len(feature.levels) < len(x)
        return has_enough_rows and group_test(y, x.astype(np.intp))[0] > _ALL_BUT
    with np.errstate(all="ignore"):
        share = np.corrcoef(x, y)[0, 1] ** 2
        miss = np.abs(x - y).mean() / np.abs(y).mean()
    return bool(share > _ALL_BUT or (share > _NEARLY_ALL and miss < _SAME_SIZE_MISS))
