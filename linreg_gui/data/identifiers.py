"""The names under which the readers ask `roles` about ids."""

from linreg_gui.data.roles import identifies_these_rows as is_identifier
from linreg_gui.data.roles import labels_these_rows as is_label

__all__ = ["is_identifier", "is_label"]
