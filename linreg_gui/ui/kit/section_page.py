"""A page that shows a `Section`. It says where each part goes, and keeps the controls that ask the question."""

from dataclasses import replace
from typing import Any, Protocol

from PySide6.QtGui import QContextMenuEvent, QHideEvent, QShowEvent

from linreg_gui.project.report import Asked
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.menus import popup_menu
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.page_menu import PageCopies, add_page_copies
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.wording.sections.base import Part, Section, is_empty, with_short_names
from linreg_gui.wording.topics import TOPICS


class PartView(Protocol):
    def show_part(self, part: Any, /) -> None: ...

    def setVisible(self, visible: bool, /) -> None: ...


class _Controls:
    """For a part that the page's own controls show, such as the values in a form."""

    def show_part(self, part: Part) -> None:
        pass

    def setVisible(self, visible: bool) -> None:
        pass


IN_CONTROLS = _Controls()


class SectionPage(ResultPage):
    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__(document, playback)
        self.copies = PageCopies(self, self.is_in_report)
        self.copies.report_toggled.connect(self.toggle_in_report)
        self._views: dict[str, PartView] = {}
        self._section: Section | None = None

    @property
    def section(self) -> Section | None:
        """The answer on show; None while there is none, or it is out of date."""
        return self._section if self.is_answered else None

    def question(self) -> Asked | None:
        """What the page now answers, for the report. None if that can't be added to it."""
        return None

    def is_in_report(self) -> bool | None:
        """None if there is nothing to add."""
        asked = self._report_entry()
        return None if asked is None else self.document.project.report.holds(asked)

    def toggle_in_report(self) -> None:
        """One undo step."""
        if (asked := self._report_entry()) is None:
            return
        report = self.document.project.report
        changed = report.without(asked.key) if report.holds(asked) else report.with_added(asked)
        self.document.change(lambda project: replace(project, report=changed))

    def place(self, **views: PartView) -> None:
        """Every part needs a view under its name. A section within the page's may leave that to its own parts."""
        self._views |= views

    def show_section(self, section: Section | None) -> None:
        self._section = section
        self.copies.changed.emit()
        for name, part in section.parts.items() if section else ():
            self._show_part(name, part)

    def show_parts(self, **parts: Part | None) -> None:
        """Adds to the section on show, or replaces its parts of these names."""
        assert self._section is not None
        self._section = self._section.with_parts(**parts)
        self.copies.changed.emit()
        for name, part in parts.items():
            self._show_part(name, part)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.section:
            menu = popup_menu(self)
            add_page_copies(menu, self)
            menu.popup(event.globalPos())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.copies.changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.copies.changed.emit()

    def _report_entry(self) -> Asked | None:
        asked = self.question() if self.section else None
        if asked and TOPICS[asked.topic].is_of_one_model:
            return replace(asked, model=self.document.project.active)
        return asked

    def _show_part(self, name: str, part: Part | None) -> None:
        if isinstance(part, Section) and name not in self._views:
            for inner_name, inner in part.parts.items():
                self._show_part(inner_name, inner)
        elif part is None or is_empty(part):
            self._views[name].setVisible(False)
        else:
            self._views[name].show_part(with_short_names(part, self.document.table.short_names))
            self._views[name].setVisible(True)
