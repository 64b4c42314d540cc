"""Number columns that look like codes for categories."""

import re

import numpy as np

from linreg_gui.data.formats import Kind
from linreg_gui.data.words import folded
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.fitting.terms import Feature
from linreg_gui.model.diagnostics import group_test
from linreg_gui.project.expressions.column import Variable

_CODED = re.compile(
    r"(.*[^a-z])?(region|type|class|group|code|category|origin|district|zone|brand|kind|season|site|diet|treatment"
    r"|variety|method|machine|operator|shift)([^a-z].*)?|.*(区分|種別|地域|地区|コード|分類|種類|品種|処理|群)"
)


def coded_columns(fitted: Fitted) -> list[Feature]:
    """A few whole values, with a name that says so, or whose means are far from a line."""
    sample, found = fitted.sample, []
    rows = sample.spread_rows(20_000)
    for key, feature in list(sample.terms.features.items())[:200]:
        if feature.kind != Kind.NUMBER or feature.unit or sample.spec.features[key] != [Variable(key)]:
            continue
        distinct, codes = np.unique(sample.values[key][sample.rows[rows]], return_inverse=True)
        if 3 <= len(distinct) <= min(20, len(rows) / 4) and (distinct == np.rint(distinct)).all():
            share, p = group_test(fitted.residuals[rows], codes)
            is_counted = distinct[0] in (0, 1) and np.ptp(distinct) == len(distinct) - 1
            found += [feature] * bool(
                _CODED.fullmatch(folded(feature.name)) or (is_counted and p < 0.001 and share > 0.05)
            )
    return found
