"""Breaking a name into lines, for words that are painted by hand."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF

from linreg_gui.wording.run_names import JOINT


def wrapped(text: str, metrics: QFontMetrics | QFontMetricsF, width: int) -> list[str]:
    """Broken between its parts if it can be, or else at a space, or else anywhere."""
    lines = []
    while len(text) > 1 and metrics.horizontalAdvance(text) > width:
        fitting = max(len(metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)) - 1, 1)
        breaks = ((text.rfind(gap, 0, fitting + len(gap)), gap) for gap in (JOINT, " "))
        cut, gap = next(((cut, gap) for cut, gap in breaks if cut > 0), (fitting, ""))
        lines.append(text[:cut])
        text = text[cut + len(gap) :]
    return [*lines, text] if text else lines
