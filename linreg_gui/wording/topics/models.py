"""The topic of the models side by side."""

from collections.abc import Mapping
from typing import Any

from linreg_gui.base.phrases import later
from linreg_gui.fitting.estimators.contest import compare_models
from linreg_gui.fitting.results import Results
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.models import models_section
from linreg_gui.wording.topics.base import Topic

TABLE_ERRORS = ErrorKind.AUTO, ErrorKind.CLASSICAL, ErrorKind.HC3
"""To choose from. The more cautious kinds reach the table from any one model that has them."""


def _answer(results: Results, details: Mapping[str, Any]) -> Section:
    models, contest = compare_models(results.project, results.exact)
    errors = next((kind for kind in TABLE_ERRORS if kind == details.get("errors")), ErrorKind.AUTO)
    return models_section(models, contest, bool(details.get("intervals")), errors)


MODELS = Topic("models", later("Models"), _answer, is_of_one_model=False)
