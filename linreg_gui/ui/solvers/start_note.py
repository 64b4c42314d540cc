"""Says that the next run does not start from zero, and offers the way back."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.model.run import SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import row
from linreg_gui.ui.kit.text import label

_KEPT_AS = "solver/start"


class StartNote(QWidget):
    cleared = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        words = label(tr("The next run starts from a point that you chose."), "muted", wrap=True)
        self.setLayout(row(words, button(tr("Start at zero"), self._clear, "link"), spacing=2, grow=words))

    def start_in(self, scaling: ScalingKind) -> tuple[float, ...]:
        """A start is in scaled θ, so in another scaling it would be another point."""
        starts: dict[ScalingKind, tuple[float, ...]] = self._document.view.controls.get(_KEPT_AS, {})
        return starts.get(scaling, ())

    def take_start_of(self, settings: SolverSettings) -> None:
        self._document.view.controls[_KEPT_AS] = {settings.scaling: settings.start}

    def _clear(self) -> None:
        self._document.view.controls.pop(_KEPT_AS, None)
        self.cleared.emit()
