"""What the user has put into the report. It keeps the questions, so that their answers follow the data."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

_DIGEST_LETTERS = 12


@dataclass(frozen=True)
class Asked:
    topic: str
    """The name of a `Topic` in `wording.topics`."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """What the user had set on the page, as plain JSON values. Columns go by key, and levels by name."""
    model: int | None = None
    """The id of the model that it was asked of. Without one, the active model answers."""

    def as_stored(self) -> "Asked":
        """So that a topic gets the same details before the project is saved as after."""
        return replace(self, details=json.loads(json.dumps(dict(self.details))))

    @property
    def key(self) -> str:
        """The same for the same question."""
        text = json.dumps([self.model, self.as_stored().details], sort_keys=True)
        return f"{self.topic} {hashlib.sha256(text.encode()).hexdigest()[:_DIGEST_LETTERS]}"


@dataclass(frozen=True)
class Report:
    """A section's key is that of its `Asked`, or the name of a standard section."""

    added: tuple[Asked, ...] = ()
    order: tuple[str, ...] = ()
    """Empty until the user moves a section."""
    ticks: Mapping[str, bool] = field(default_factory=dict)
    """Only those that the user has changed."""
    title: str = ""
    note: str = ""

    def holds(self, asked: Asked) -> bool:
        return any(other.key == asked.key for other in self.added) and self.ticks.get(asked.key, True)

    def with_added(self, asked: Asked) -> "Report":
        rest = self.without(asked.key)
        return replace(rest, added=(*rest.added, asked.as_stored()))

    def without(self, key: str) -> "Report":
        return replace(
            self,
            added=tuple(asked for asked in self.added if asked.key != key),
            order=tuple(other for other in self.order if other != key),
            ticks={other: is_ticked for other, is_ticked in self.ticks.items() if other != key},
        )

    def with_each_question(self, change: Callable[[Asked], Asked]) -> "Report":
        """Each keeps its place and its tick. Two that become the same question become one."""
        changed = {asked.key: change(asked) for asked in self.added}
        keys = {old: asked.key for old, asked in changed.items()}
        return replace(
            self,
            added=tuple({asked.key: asked for asked in changed.values()}.values()),
            order=tuple(dict.fromkeys(keys.get(key, key) for key in self.order)),
            ticks={keys.get(key, key): is_ticked for key, is_ticked in self.ticks.items()},
        )

    def arranged(self, keys: Sequence[str]) -> list[str]:
        """`keys` are in their usual order. One that the user has not placed follows the one that it usually does."""
        arranged = [key for key in self.order if key in keys]
        for at, key in enumerate(keys):
            if key not in arranged:
                arranged.insert(arranged.index(keys[at - 1]) + 1 if at else 0, key)
        return arranged
