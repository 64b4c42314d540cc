"""The cases of What if that the user has kept under a name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    name: str
