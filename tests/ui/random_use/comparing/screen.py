"""The screen against a fresh fit. Nothing here lets the event loop run, so nothing changes under it."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QLabel

from linreg_gui.base.i18n import sentences
from linreg_gui.export.section_text import section_text
from linreg_gui.fitting.estimators.trials import is_tried, try_fixes
from linreg_gui.fitting.predicting.row_choice import RowOrder, RowsFrom, chosen_rows, in_order
from linreg_gui.fitting.predicting.table_rows import predicted_column
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import tip
from linreg_gui.ui.predict.new_rows import MOST_LISTED_ROWS
from linreg_gui.wording.fit_figures import rows_used_text
from linreg_gui.wording.rows import what_the_rows_are
from linreg_gui.wording.runs import about_whose_conclusions
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.new_rows import new_rows_section
from linreg_gui.wording.sections.what_if import what_if_section
from linreg_gui.wording.terms import term_names
from linreg_gui.wording.topics import TOPICS
from linreg_gui.wording.topics.columns import EXPLAIN
from linreg_gui.wording.topics.model import CHECK, LAB_QUESTION
from linreg_gui.wording.topics.new_rows import NEW_ROWS
from linreg_gui.wording.topics.predicting import BACKWARDS
from linreg_gui.wording.verdict import verdict_sentences


def compare_table(user):
    view = user.window.workspace.sheet.table
    assert view.table_model.table is user.document.table
    assert view.model().rowCount() == len(user.document.table)


def compare_rows_line(user, fresh):
    bar = user.window.source_bar
    # It is empty while it stands for a file that could not be read.
    if bar.rows_used.text():
        assert bar.rows_used.text() == rows_used_text(fresh.sample)
        assert bar.rows_are.toolTip() == tip(what_the_rows_are(fresh.exact))


def compare_predicted_columns(user, fresh):
    view = user.window.workspace.sheet.predicted
    if view.isVisible():
        predicted = predicted_column(fresh.exact)
        np.testing.assert_array_equal(view.model().figures.columns, [predicted, fresh.sample.outcome - predicted])


def compare_overview(user, fresh):
    listing = user.see("Coefficients", ListingView).listing
    assert [row[0] for row in listing.rows] == term_names(fresh.sample.terms)
    np.testing.assert_array_equal([row[1] for row in listing.rows], fresh.exact.coefficients)
    verdict = sentences([*about_whose_conclusions(fresh.lab.run), *verdict_sentences(fresh.exact)])
    assert user.see("Verdict", QLabel).text() == verdict


def compare_what_if(user, fresh):
    """Returns the inputs that the screen answers for."""
    point = fresh.sample.typical_point | user.document.view.typed_point(fresh.sample)
    if fresh.exact.reliability:
        point |= fresh.exact.reliability.typed_point(user.document.view.typed)
    parts = what_if_section(fresh, point).parts
    page = user.window.workspace.visible_section_page()
    labels = [label.text() for label in page.findChildren(QLabel) if label.isVisible()]
    for text in (parts["prediction"].text, *parts["row_interval"].sentences, *parts["mean_interval"].sentences):
        assert text in labels
    return point


def compare_page(user, fresh):
    """The answer in sight against the one that the report would give. Returns its topic, if it was compared."""
    page = user.window.workspace.visible_section_page()
    asked = page.question() if page and page.section else None
    # The lab's answers hold timings, and take long to make again.
    if asked is None or asked.topic == LAB_QUESTION.name:
        return None
    if asked.topic in (CHECK.name, EXPLAIN.name):
        assert is_tried(user.document.fresh.exact)
        try_fixes(fresh.exact)
    on_page, due = _parts_by_name(page.section), _parts_by_name(_answer(asked, fresh))
    if asked.topic == BACKWARDS.name and "read_back" in due:
        on_page["read_back"] = replace(on_page["table_rows"], title="")
    names = [name for name in due if name in on_page]
    assert names, asked
    for name in names:
        assert _text_of(on_page[name]) == _text_of(due[name]), (asked, name)
    return asked.topic


def _answer(asked, fresh):
    details = asked.as_stored().details
    if asked.topic != NEW_ROWS.name:
        return TOPICS[asked.topic].answer(fresh, details)
    # The report lists fewer rows than the page.
    chosen = chosen_rows(fresh.exact, fresh.project.other_rows, RowsFrom(details["rows"]), fresh.project.steps)
    return new_rows_section(chosen, in_order(chosen.new, RowOrder(details["order"]))[:MOST_LISTED_ROWS])


def _parts_by_name(section):
    """With those of the sections within it. Of two namesakes, the first."""
    parts = {}
    for name, part in section.parts.items():
        parts = (_parts_by_name(part) if isinstance(part, Section) else {name: part}) | parts
    return parts


def _text_of(part):
    return section_text(Section("", {"part": part}))
