"""What the user has put into the report. It keeps the questions, so that their answers follow the data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Asked:
    topic: str
    """The name of a `Topic` in `wording.topics`."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """What the user had set on the page, as plain JSON values. Columns go by key, and levels by name."""


@dataclass(frozen=True)
class Report:
    added: tuple[Asked, ...] = ()
