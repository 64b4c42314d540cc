import ast
import re
from string import Formatter

import pytest

from linreg_gui.base.i18n import LANGUAGES
from tests.catalogue import read_translation, source_calls, source_strings

# Calls whose text argument reaches the screen.
SHOWN = {"label", "button", "add_item", "describe", "combo", "setText", "setToolTip", "setWindowTitle", "addMenu",
         "addAction", "addTab", "setPlaceholderText", "showMessage", "name_axes", "QCheckBox", "QLabel"}  # fmt: skip
STYLE_ROLES = {"heading", "title", "muted", "warning", "large", "primary", "link", "Linreg"}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_every_string_is_translated_with_the_same_placeholders(code):
    translation, wanted = read_translation(code), [message for message in source_strings() if message.id]
    assert {message.id for message in translation if message.id} == {message.id for message in wanted}
    for message in wanted:
        found = translation[message.id]
        text, source = (found.string[0], message.id[1]) if message.pluralizable else (found.string, message.id)
        assert text and not found.fuzzy, source
        assert placeholders(text) == placeholders(source), source


def test_no_literal_words_go_to_a_widget_past_the_catalogue():
    calls = [call for call in source_calls() if getattr(call.func, "id", getattr(call.func, "attr", None)) in SHOWN]
    literals = {
        arg.value for call in calls for arg in call.args if isinstance(arg, ast.Constant) and isinstance(arg.value, str)
    }
    assert len(calls) > 100
    assert not {text for text in literals - STYLE_ROLES if re.search("[A-Za-z]{2}", text)}
