"""`python -m tests.catalogue` brings the translation files up to date with the strings in the source."""

import ast
from pathlib import Path

from babel.messages import Catalog, pofile

ROOT = Path(__file__).resolve().parents[1]
STRINGS_TAKEN = {"tr": 1, "later": 1, "trn": 2, "later_n": 2}


def source_calls():
    for path in sorted((ROOT / "linreg_gui").rglob("*.py")):
        yield from (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call))


def source_strings():
    """From the syntax tree, because Babel's extractor can't see into f-strings on Python 3.11."""
    found = Catalog()
    for call in source_calls():
        strings = call.args[: STRINGS_TAKEN.get(getattr(call.func, "id", None), 0)]
        if strings and all(isinstance(string, ast.Constant) for string in strings):
            found.add(tuple(string.value for string in strings) if len(strings) > 1 else strings[0].value)
    return found


def read_translation(code):
    with (ROOT / "resources" / "locale" / f"{code}.po").open("rb") as file:
        return pofile.read_po(file)


if __name__ == "__main__":
    for path in (ROOT / "resources" / "locale").glob("*.po"):
        translation = read_translation(path.stem)
        translation.update(source_strings(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, translation, width=0, no_location=True, ignore_obsolete=True, sort_output=True)
