"""The rows of Explain, and Explore's descriptives and correlations."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QWheelEvent
from PySide6.QtWidgets import QCheckBox

from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.report import Asked
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.model.effect_rows import EffectRow
from linreg_gui.ui.plots.exploring import CorrelationMap
from tests.helpers import as_csv, flats
from tests.ui.test_report import buttons

DATA = flats(60)


def wide(columns):
    """Each column matters more than the one before it."""
    x = np.random.default_rng(0).normal(0, 1, (400, columns)).round(3)
    y = x @ 1.2 ** np.arange(columns) + np.random.default_rng(1).normal(0, 0.1, 400)
    return as_csv(**{f"x{at}": x[:, at] for at in range(columns)}, y=y.round(3))


def test_each_column_has_a_sentence_a_picture_and_its_figures_on_hover(user):
    user.open(as_csv(**DATA))
    user.go("Model", "Explain")
    area, ward, age = user.see("The effect of each column").in_sight
    assert "As Area rises by" in user.screen() and "95% interval)" not in user.screen()
    assert "95% interval" in area.words.toolTip() and "p &lt; " in area.words.toolTip()
    assert area.plot.band.isVisible() and len(area.plot.points.data) == 60
    assert ward.plot.axes["bottom"].names == ("East", "North", "West") and ward.plot.bars.isVisible()
    assert area.plot.view.viewRange()[1] == age.plot.view.viewRange()[1]
    assert user.visible(SectionPage)[0].question() == Asked("explain")


def test_an_enlarged_picture_has_its_own_scale_and_names_its_axes(user):
    user.open(as_csv(**DATA))
    user.go("Model", "Explain")
    plot = user.see("The effect of each column").in_sight[2].plot
    shared = plot.view.viewRange()[1]
    plot.setFocus()
    user.key(Qt.Key.Key_Return)
    assert np.ptp(plot.view.viewRange()[1]) < np.ptp(shared) and plot.axes["left"].labelText == "Price, adjusted"
    user.key(Qt.Key.Key_Escape)
    assert plot.view.viewRange()[1] == shared and not plot.axes["left"].labelText


def test_only_the_rows_in_sight_are_drawn_and_the_wheel_is_left_to_the_list(user):
    user.open(wide(40))
    user.go("Model", "Explain")
    rows = user.see("The effect of each column")
    plot, place = rows.in_sight[0].plot, QPointF(100, 40)
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(place, place, QPoint(), QPoint(0, -120), *none, Qt.ScrollPhase.NoScrollPhase, False)
    plot.wheelEvent(wheel)
    assert not wheel.isAccepted()
    rows.setFocus()
    for _ in range(20):
        user.key(Qt.Key.Key_PageDown)
    assert rows.in_sight[-1].name.text() == "x0" == rows.in_sight[-1].plot.effect.name
    assert len(rows.findChildren(EffectRow)) < 8
    spec = user.document.project.spec
    user.document.choose(spec.without_terms(*map(Variable, range(1, 40))))
    user.settle()
    assert [row.name.text() for row in user.visible(EffectRow)] == ["x0"]


def test_descriptives_follow_the_table_and_are_copied_without_a_fit(user):
    user.open(as_csv(**DATA))
    spec = user.document.project.spec
    user.document.choose(spec.without_columns(set(spec.features)))
    user.go("Data", "Explore")
    user.press_button("Descriptives")
    user.menu("copy")
    copied = {line.split("\t")[0]: line.split("\t") for line in QGuiApplication.clipboard().text().splitlines()}
    assert float(copied["Area"][4]) == pytest.approx(DATA["Area"].std(ddof=1), rel=1e-12)
    user.click(next(iter(user.visible(QCheckBox))), QPoint(8, 8))
    assert [row[0] for row in user.see("Descriptives", ListingView).listing.rows] == ["Price"]
    user.menu("undo")
    assert len(user.see("Descriptives", ListingView).listing.rows) == 7
    assert user.visible(SectionPage)[0].question() == Asked("descriptives", {"only_the_model": True})


def test_the_map_has_its_numbers_where_they_fit_and_a_scale(user):
    user.open(wide(30))
    user.go("Data", "Explore")
    user.press_button("Correlations")
    (plot,) = user.visible(CorrelationMap)
    table = user.document.table
    r = np.corrcoef(table.columns[-1].cells.numbers, table.columns[-2].cells.numbers)[0, 1]
    assert plot.numbers.texts[0, 1] == f"{r:.2f}" and plot.colour_scale.levels() == (-1, 1)
    pixel_width, pixel_height = plot.view.viewPixelSize()
    assert plot.numbers.font_for(QSizeF(1 / pixel_width, 1 / pixel_height))
    assert plot.numbers.font_for(QSizeF(12, 12)) is None
    assert "Columns of numbers that are not shown: 6." in user.screen()
    assert user.visible(SectionPage)[0].question() == Asked("correlations")


def test_only_what_is_on_show_can_be_added_to_the_report(user):
    user.open(as_csv(**DATA))
    user.go("Data", "Explore")
    assert "Add to the report" not in buttons(user) and "Copy the answer" not in buttons(user)
    user.press_button("Descriptives")
    user.press_button("Add to the report")
    assert [asked.topic for asked in user.document.project.report.added] == ["descriptives"]
    user.press_button("The selected column")
    assert "Remove from the report" not in buttons(user)
