"""Qt ends a page wherever the next line doesn't fit. This keeps a table's row whole, and a heading with its answer."""

from collections.abc import Iterator

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextFormat, QTextTable

_ROOM_UNDER_HEADING = 110
# In pixels. Less than any row needs, and more than the border under one.
_SLIVER = 6
# Words under a heading that take no more than this share of a page only introduce the picture or table after them.
_INTRODUCTION_SHARE = 0.25
_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
_BREAK_BEFORE = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore


def break_pages_well(document: QTextDocument, page_height: float) -> None:
    """From the top down, since each break moves all that follows."""
    pages = _Pages(document, page_height)
    block = document.begin()
    while block.isValid():
        if table := QTextCursor(block).currentTable():
            pages.keep_rows_whole(table)
            block = table.lastCursorPosition().block()
        elif _is_heading(block) and not _is_heading(block.previous()):
            pages.keep_with_its_text(block)
        block = block.next()


def _is_heading(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().headingLevel() > 0


def _blocks_of_row(table: QTextTable, row: int) -> Iterator[QTextBlock]:
    """A listing's cell is one block."""
    return (table.cellAt(row, column).firstCursorPosition().block() for column in range(table.columns()))


class _Pages:
    def __init__(self, document: QTextDocument, height: float) -> None:
        self._document, self._height = document, height

    def keep_with_its_text(self, heading: QTextBlock) -> None:
        text = heading
        while _is_heading(text) or (text.isValid() and not text.text() and not QTextCursor(text).currentTable()):
            text = text.next()
        if not text.isValid():
            return
        top = self._line_middles(heading)[0]
        kept_with = self._introduced(text, top) or text
        if table := QTextCursor(kept_with).currentTable():
            needed = max(self._row_middles(table, min(1, table.rows() - 1)))
        else:
            needed = self._line_middles(kept_with)[0]
        if self._page(max(needed, top + _ROOM_UNDER_HEADING)) > self._page(top):
            style = heading.blockFormat()
            style.setPageBreakPolicy(_BREAK_BEFORE)
            QTextCursor(heading).setBlockFormat(style)
            self._lay_out_again()

    def keep_rows_whole(self, table: QTextTable) -> None:
        if table.rows() > 1 and self._is_parted([*self._row_middles(table, 0), *self._row_middles(table, 1)]):
            style = table.format()
            style.setPageBreakPolicy(_BREAK_BEFORE)
            table.setFormat(style)
            self._lay_out_again()
        has_moved_rows = False
        for row in range(2, table.rows()):
            middles = self._row_middles(table, row)
            if self._is_parted(middles) and max(middles) - min(middles) < self._height / 2:
                self._fill_page_with(table, row - 1)
                has_moved_rows = True
        if has_moved_rows:
            self._lay_out_again()

    def _introduced(self, block: QTextBlock, top: float) -> QTextBlock | None:
        """The picture or table that follows a heading at `top`, after a few words that begin with this block."""
        while block.isValid() and not _is_heading(block):
            if _PICTURE in block.text() or QTextCursor(block).currentTable():
                return block
            if self._line_middles(block)[-1] - top > _INTRODUCTION_SHARE * self._height:
                break
            block = block.next()
        return None

    def _fill_page_with(self, table: QTextTable, row: int) -> None:
        """Qt moves a row to the next page only if none of it fits on this one."""
        layout = self._document.documentLayout()
        bottom = max(layout.blockBoundingRect(block).bottom() for block in _blocks_of_row(table, row))
        margin = self._document.rootFrame().frameFormat().bottomMargin()
        room = self._height - bottom % self._height - margin - _SLIVER
        edit = QTextCursor(self._document)
        edit.beginEditBlock()
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            style = cell.format().toTableCellFormat()
            style.setBottomPadding(max(room, style.bottomPadding()))
            cell.setFormat(style)
        edit.endEditBlock()

    def _row_middles(self, table: QTextTable, row: int) -> list[float]:
        return [middle for block in _blocks_of_row(table, row) for middle in self._line_middles(block)]

    def _line_middles(self, block: QTextBlock) -> list[float]:
        """How far down the document each of its lines is."""
        top, layout = self._document.documentLayout().blockBoundingRect(block).top(), block.layout()
        return [top + layout.lineAt(at).rect().center().y() for at in range(layout.lineCount())] or [top]

    def _is_parted(self, middles: list[float]) -> bool:
        return self._page(min(middles)) != self._page(max(middles))

    def _page(self, depth: float) -> int:
        return int(depth // self._height)

    def _lay_out_again(self) -> None:
        # Laid out only from the change on, the headings between later tables would be lost.
        self._document.markContentsDirty(0, self._document.characterCount())
