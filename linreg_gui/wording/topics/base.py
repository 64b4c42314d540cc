"""A topic is a question that a page answers, and that the report and the workbook can answer again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from linreg_gui.fitting.results import Results
from linreg_gui.wording.sections.base import Section


@dataclass(frozen=True)
class Topic:
    name: str
    """Project files hold it."""
    title: str
    answer: Callable[[Results, Mapping[str, Any]], Section | None]
    """From the details of an `Asked`, on a worker. None if it no longer applies, as when its column is gone.

    The section stands alone, and its first part is the answer in a sentence or a figure.
    """
    is_of_one_model: bool = True
    """Otherwise it is about all models, or the data alone, and whichever model is active answers it."""
    answer_for_sheet: Callable[[Results, Mapping[str, Any]], Section | None] | None = None
    """Where a workbook has room for more than a page has."""
