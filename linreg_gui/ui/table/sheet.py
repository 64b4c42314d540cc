"""The table with its find bar and its commands, as Overview and Data both show it."""

from linreg_gui.state.document import Document
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.table.commands import TableCommands
from linreg_gui.ui.table.find_bar import FindBar
from linreg_gui.ui.table.frozen import FrozenColumn
from linreg_gui.ui.table.predicted import PredictedColumns
from linreg_gui.ui.table.view import TableView


class Sheet(Card):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.table = TableView(document)
        self.commands = TableCommands(self.table)
        self.find_bar = FindBar(document, self.commands, self.table)
        self.frozen = FrozenColumn(self.table)
        self.frozen.header.menu_wanted.connect(self.commands.offer_column_menu)
        self.predicted = PredictedColumns(self.table, self)
        self.commands.column_menu_made.connect(self.predicted.add_items)
        grid = row(self.table, self.predicted, spacing=0, grow=self.table)
        self.setLayout(column(self.find_bar, grid, margin=2, spacing=0, grow=grid))
        self.setFocusProxy(self.table)
        self.setMinimumWidth(260)
