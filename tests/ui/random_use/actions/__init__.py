"""All that the driver does, a file for each part of the window."""

from tests.ui.random_use.actions import anywhere, documents, lab, model, predict, report, sources, table
from tests.ui.random_use.actions.registry import ACTIONS, WEIGHTS

__all__ = ["ACTIONS", "WEIGHTS", "anywhere", "documents", "lab", "model", "predict", "report", "sources", "table"]
