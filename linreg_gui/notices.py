"""Notices and refusals are a code with parameters; `analysis.messages` has the words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Notice:
    code: str
    params: Mapping[str, Any] = field(default_factory=dict)


def notice(code: str, **params: Any) -> Notice:
    return Notice(code, params)


class Refusal(Exception):
    """Input that can't be used. Nothing has been changed when this is raised."""

    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code, params)
        self.code = code
        self.notice = Notice(code, params)
