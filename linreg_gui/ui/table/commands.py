"""What the Edit and Table menus do to the selected cells."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QPoint, Signal

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Mask
from linreg_gui.base.i18n import tr
from linreg_gui.data import edits, search
from linreg_gui.data.cleaning import replaced
from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.clipboard.pasting import begins_with_names, paste
from linreg_gui.data.edits import Area
from linreg_gui.data.formats import Kind, Standing
from linreg_gui.data.levels import can_be_target
from linreg_gui.data.reading.layouts.base import step_on
from linreg_gui.data.reading.reshaping import Reshape
from linreg_gui.data.reading.source import StepKind
from linreg_gui.data.rules import read_by
from linreg_gui.data.table import Column
from linreg_gui.export.table_cells import copied_cells
from linreg_gui.export.table_file import table_rows
from linreg_gui.state.jobs import EXPECTED, Job, notice_of
from linreg_gui.state.notices import NO_MARKED_CELLS, TOO_MUCH_TO_COPY
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.clipboard import MOST_FORMATTED, put_cells, put_formatted
from linreg_gui.ui.kit.menus import add_item, popup_menu
from linreg_gui.ui.table.cleaning_dialogs import LevelsDialog
from linreg_gui.ui.table.computed_menu import add_computed_items
from linreg_gui.ui.table.filter_dialog import FilterDialog
from linreg_gui.ui.table.model import KIND_NAMES
from linreg_gui.ui.table.role_menu import add_role_items
from linreg_gui.ui.table.view import TableView
from linreg_gui.wording.listing import Listing

MOST_COPIED = 5_000_000
_QUICK_CELLS = 10_000


class TableCommands(QObject):
    column_menu_made = Signal(object, object)
    """A menu that is about to open, at its items for sorting, and its column."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._view, self._document = view, view.document
        self._lane = owned_lane(view.document, self)
        view.header.menu_wanted.connect(self.offer_column_menu)
        view.header.sectionDoubleClicked.connect(self.rename)
        follow(view.document.cell_wanted, self, self._show_cell)

    def copy(self, then: Callable[[], None] = lambda: None) -> None:
        """Whole columns go with their names."""

        def done(texts: tuple[str, str]) -> None:
            put_cells(*texts, with_names)
            self._document.finish_typing()
            if self._document.table is table:
                then()

        table, rows, results = self._document.table, np.flatnonzero(self._selected_rows()), self._document.fresh
        columns = [table.columns[position] for position in sorted(self._selected_positions())]
        if len(rows) * len(columns) > MOST_COPIED:
            self._document.refused.emit(TOO_MUCH_TO_COPY(limit=MOST_COPIED))
            return
        with_names = len(rows) == len(table) > 1
        work = partial(copied_cells, columns, rows.tolist(), with_names, results.exact if results else None)
        if len(rows) * len(columns) > _QUICK_CELLS:
            self._lane.replace(Job(work, done, self._document.refused.emit, label=tr("Copying…")))
        else:
            done(work())

    def copy_formatted(self) -> None:
        table, rows = self._document.table, np.flatnonzero(self._selected_rows())[: MOST_FORMATTED + 1].tolist()
        columns = [table.columns[position] for position in sorted(self._selected_positions())[:100]]
        put_formatted(Listing("", [column.name for column in columns], list(table_rows(columns, rows))))

    def replace_all(self, wanted: str, new: str, whole: bool) -> None:
        """In the selected columns if whole ones are selected, and otherwise everywhere."""
        table, positions = self._document.table, self._selected_positions()
        keys = [table.columns[at].key for at in positions] if self._selected_rows().all() else list(table.positions)
        self._document.edit(lambda table: replaced(table, keys, wanted, new, whole), slow=True)

    def cut(self) -> None:
        areas = self._view.areas
        self.copy(then=lambda: self._document.edit(lambda table: edits.fill(table, areas, ""), slow=True))

    def paste(self, clip: Clip, open_as_table: Callable[[Clip], object]) -> None:
        view, is_large = self._view, len(clip.text) > 5 * _QUICK_CELLS
        if view.editor and not is_large and [len(line) for line in clip.rows] == [1]:
            cell = clip.rows[0][0]
            view.editor.insert(cell if isinstance(cell, str) else numerals.full(cell))
            return
        was_typing = self._document.draft is not None
        view.finish_typing()
        areas = view.areas
        if was_typing:
            answers = {"below": tr("Paste below it"), "over": tr("Paste over it")}
            if not (answer := prompts.ask(view, tr("You have just typed into this cell."), answers)):
                return
            row, position = view.current_cell
            if answer == "below":
                row += 1
            areas = [(range(row, row + 1), range(position, position + 1))]
        judge = partial(begins_with_names, clip, self._document.table, areas[0][0].start, areas[0][1].start)
        place = partial(self._place, clip, areas, open_as_table, is_large)
        if is_large:
            self._lane.replace(Job(judge, place, self._document.refused.emit, label=tr("Editing…")))
            return
        try:
            place(judge())
        except EXPECTED as error:
            self._document.refused.emit(notice_of(error))

    def _place(
        self,
        clip: Clip,
        areas: list[Area],
        open_as_table: Callable[[Clip], object],
        is_large: bool,
        with_names: bool | None,
    ) -> None:
        if with_names is None:
            answers = {"new": tr("Open as a new table")} if len(clip.rows[0]) > 1 else {}
            answers |= {"names": tr("Paste it as names"), "cells": tr("Paste it as data")}
            first = [cell if isinstance(cell, str) else numerals.full(cell) for cell in clip.rows[0]]
            question = tr(
                "The first row that you copied may be column names: {names}", names=[name[:40] for name in first]
            )
            if (answer := prompts.ask(self._view, question, answers)) == "new":
                open_as_table(clip)
            if answer not in ("names", "cells"):
                return
            with_names = answer == "names"
        change = partial(paste, clip=clip, areas=areas, with_names=with_names)
        if is_large:
            self._document.edit_in_background(change)
        else:
            self._document.edit(change, slow=True)

    def clear(self) -> None:
        areas = self._view.areas
        self._document.edit(lambda table: edits.fill(table, areas, ""), slow=True)

    def fill_down(self) -> None:
        areas = self._view.areas
        self._document.edit(lambda table: edits.fill_down(table, areas), slow=True)

    def insert_rows(self, below: bool) -> None:
        rows = self._view.areas[0][0]
        count = len(rows) if len(rows) < len(self._document.table) else 1
        self._document.edit(
            lambda table: edits.insert_rows(table, rows.stop if below else rows.start, count), slow=True
        )

    def delete_rows(self) -> None:
        rows = self._selected_rows()
        self._document.edit(lambda table: edits.delete_rows(table, rows), slow=True)

    def toggle_left_out(self) -> None:
        rows = self._selected_rows()
        self._document.edit(lambda table: edits.set_left_out(table, rows, not table.left_out[rows].all()))

    def insert_column(self, right: bool) -> None:
        position = self._view.current_cell[1] + (1 if right else 0)
        self._document.edit(lambda table: edits.insert_columns(table, position, 1))

    def delete_columns(self) -> None:
        positions = self._selected_positions()
        self._document.edit(lambda table: edits.delete_columns(table, positions))

    def rename(self) -> None:
        column = self._column
        name = prompts.ask_text(self._view, tr("Rename column"), tr("New name:"), column.name)
        if name is not None and name != column.name:
            self._document.edit(lambda table: edits.rename(table, column.key, name))

    def set_kind(self, kind: Kind) -> None:
        key = self._column.key
        self._document.edit(lambda table: edits.set_kind(table, key, kind), slow=True)

    def sort(self, descending: bool) -> None:
        key = self._column.key
        self._document.edit(lambda table: edits.sort(table, key, descending), slow=True)

    def reshape(self, kind: StepKind) -> None:
        chosen, columns = self._selected_positions(), self._document.table.columns
        named = []
        if kind == StepKind.UNPIVOT:
            named = [column for at, column in enumerate(columns) if at not in chosen]
        elif kind in (StepKind.PIVOT, StepKind.STACK, StepKind.FILL_DOWN):
            named = [column for at, column in enumerate(columns) if at in chosen]
        self._document.reshape(Reshape(step_on(kind, named)))

    def find(self, text: str, missed: Callable[[], object]) -> None:
        self._jump(search.containing(text), missed)

    def next_marked(self) -> None:
        self._jump(self._view.table_model.marked_cells, lambda: self._document.refused.emit(NO_MARKED_CELLS()))

    def offer_current_column_menu(self) -> None:
        header, position = self._view.header, self._view.current_cell[1]
        corner = QPoint(header.sectionViewportPosition(position), header.height())
        self.offer_column_menu(position, header.mapToGlobal(corner))

    def offer_column_menu(self, position: int, where: QPoint) -> None:
        self._view.finish_typing()
        selection, index = self._view.selectionModel(), self._view.model().index(max(self._view.rowAt(0), 0), position)
        flags = selection.SelectionFlag
        selection.setCurrentIndex(index, flags.NoUpdate if selection.isSelected(index) else flags.ClearAndSelect)
        column, menu = self._column, popup_menu(self._view)
        predict = add_item(
            menu,
            tr("Predict this column"),
            lambda: self._document.choose(self._document.project.spec.with_target(self._document.table, column.key)),
        )
        predict.setEnabled(can_be_target(column))
        add_item(menu, tr("Filter the rows…"), lambda: FilterDialog(self._document, self._view, position).open())
        add_computed_items(menu, self._document, column, self._view)
        if column.kind == Kind.TEXT and not column.formula:
            add_item(
                menu, tr("Merge or rename categories…"), lambda: LevelsDialog(self._document, self._view, column).open()
            )
        menu.addSeparator()
        add_role_items(menu, self._document, column)
        for kind in Kind:
            add_item(menu, tr(KIND_NAMES[kind]), partial(self.set_kind, kind), column.kind == kind)
        if any(guess.is_applied for guess in column.format.guesses):
            add_item(menu, tr("Read as written"), partial(self._read_as_written, column))
        menu.addSeparator()
        add_item(menu, tr("Sort ascending"), lambda: self.sort(False))
        add_item(menu, tr("Sort descending"), lambda: self.sort(True))
        self.column_menu_made.emit(menu, column)
        menu.addSeparator()
        add_item(menu, tr("Fit the width to the contents"), self._view.fit_columns)
        add_item(menu, tr("Rename column…"), self.rename)
        add_item(menu, tr("Insert column right"), lambda: self.insert_column(True))
        add_item(menu, tr("Delete columns"), self.delete_columns)
        menu.popup(where)

    def _read_as_written(self, column: Column) -> None:
        declined = [replace(guess, standing=Standing.DECLINED) for guess in column.format.guesses]
        self._document.edit(lambda table: table.with_columns(read_by(column, declined)), slow=True)

    @property
    def _column(self) -> Column:
        return self._document.table.columns[self._view.current_cell[1]]

    def _selected_rows(self) -> Mask:
        selected = np.zeros(len(self._document.table), dtype=bool)
        for rows, _ in self._view.areas:
            selected[rows.start : rows.stop] = True
        return selected

    def _selected_positions(self) -> set[int]:
        return {position for _, positions in self._view.areas for position in positions}

    def _jump(self, matches: Callable[[Column], Mask], missed: Callable[[], object]) -> None:
        table, after = self._document.table, self._view.current_cell
        self._lane.replace(
            Job(
                lambda: search.next_cell(table, after, matches),
                lambda cell: self._view.go_to(*cell) if cell else missed(),
                label=tr("Searching…"),
            )
        )

    def _show_cell(self, cell: tuple[int, int | None] | None) -> None:
        if cell is None:
            self.next_marked()
        else:
            self._view.go_to(cell[0], self._view.current_cell[1] if cell[1] is None else cell[1])
