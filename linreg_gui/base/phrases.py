"""Marking a string for the catalogue where it is declared; `tr` translates it when it is shown."""


def later(template: str) -> str:
    return template


def later_n(singular: str, plural: str) -> tuple[str, str]:
    return singular, plural
