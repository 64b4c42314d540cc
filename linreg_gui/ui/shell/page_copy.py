"""Copying the answer on a page."""

from PySide6.QtGui import QGuiApplication

from linreg_gui.export.guard import PAGE_NOT_READY
from linreg_gui.export.section_html import section_formatted
from linreg_gui.export.section_text import section_text
from linreg_gui.ui.kit.clipboard import put_html
from linreg_gui.ui.kit.section_page import SectionPage


def copy_page(page: SectionPage, formatted: bool) -> None:
    if (section := page.section) is None:
        page.document.refused.emit(PAGE_NOT_READY())
    elif formatted:
        # Imported late, since what it needs for a PDF would hold up the first table.
        from linreg_gui.ui.rendering.figures import draw_at_once, section_plots

        figures = draw_at_once(section_plots(section, page.document.view)).figures()
        put_html(section_formatted(section, figures), section_text(section))
    else:
        QGuiApplication.clipboard().setText(section_text(section))
