"""What a file's origin suggests about how its numbers and dates are written."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Habits:
    """What to assume where the cells themselves don't tell."""

    decimal: str | None = None
    """Given by the user, and then not open to evidence."""
    separator: str = ""
    locale_decimal: str = "."
    is_japanese: bool = False
    """The header is: then the decimal mark is a point, and the year comes first."""
