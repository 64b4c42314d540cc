"""Light and dark colours, for the widgets and the plots alike."""

from dataclasses import dataclass
from functools import cache
from importlib import resources

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFontInfo, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from linreg_gui.model.run import Status

# Left to itself, Qt may fall back on a bold or a Chinese face.
_JAPANESE_FONTS = ("Yu Gothic UI", "Hiragino Sans", "Noto Sans CJK JP")
_LINES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DotLine)
# Of words against their background, as WCAG asks.
_LEAST_CONTRAST = 4.5
# In degrees, each time that the runs have used up the colours.
_HUE_TURN = 95


@dataclass(frozen=True)
class Theme:
    window: str
    base: str
    text: str
    muted: str
    border: str
    accent: str
    selected: str
    good: str
    good_tint: str
    warning: str
    warning_tint: str
    bad: str
    bad_tint: str
    runs: tuple[str, ...]
    """The first are after Okabe and Ito's colours, which stay apart for colour-blind readers."""

    def run_colour(self, run_id: int) -> str:
        if not run_id:
            return self.text
        rounds, place = divmod(run_id - 1, len(self.runs))
        return _turned(self.runs[place], rounds * _HUE_TURN) if rounds else self.runs[place]

    def run_ink(self, run_id: int) -> str:
        """The run's colour, deep enough for words."""
        return _readable(self.run_colour(run_id), self.base, self.text)

    def run_line(self, run_id: int) -> Qt.PenStyle:
        rounds, place = divmod(run_id - 1, len(self.runs))
        return _LINES[(place + rounds) % len(_LINES)] if run_id else Qt.PenStyle.SolidLine

    def status_colour(self, status: Status) -> str:
        unfinished = {Status.STOPPED: self.warning, Status.DIVERGED: self.bad, Status.RUNNING: self.muted}
        return unfinished.get(status, self.good)


def _turned(colour: str, degrees: int) -> str:
    hue, saturation, value = (part(QColor(colour)) for part in (QColor.hsvHue, QColor.hsvSaturation, QColor.value))
    return QColor.fromHsv((hue + degrees) % 360, saturation, value).name()


@cache
def _readable(colour: str, background: str, text: str) -> str:
    ink = QColor(colour)
    is_on_light = _luminance(QColor(background)) > _luminance(QColor(text))
    while _contrast(ink, QColor(background)) < _LEAST_CONTRAST:
        ink = ink.darker(104) if is_on_light else ink.lighter(104)
    return ink.name()


def _contrast(first: QColor, second: QColor) -> float:
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: QColor) -> float:
    """As sRGB defines it."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (colour.redF(), colour.greenF(), colour.blueF())
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


LIGHT = Theme(
    window="#f2f4f7",
    base="#ffffff",
    text="#1c2430",
    muted="#5f6b7a",
    border="#d5dbe3",
    accent="#1f6fc4",
    selected="#d9e8fa",
    good="#13774f",
    good_tint="#e5f5ed",
    warning="#935c00",
    warning_tint="#fff2d4",
    bad="#b3261e",
    bad_tint="#fde8e6",
    runs=(
        "#0072b2",
        "#e69f00",
        "#009e73",
        "#d55e00",
        "#cc79a7",
        "#7a4fd6",
        "#8a7f00",
        "#17b4d1",
        "#c2185b",
        "#6ab520",
        "#7b4a2d",
        "#26308c",
    ),
)
DARK = Theme(
    window="#1b1f26",
    base="#252a33",
    text="#e6eaf0",
    muted="#9ba7b6",
    border="#3b434f",
    accent="#62a8f2",
    selected="#2d4668",
    good="#5fd0a0",
    good_tint="#1f3a31",
    warning="#f0bd5c",
    warning_tint="#453a20",
    bad="#ff8f87",
    bad_tint="#4a2a2a",
    runs=(
        "#56b4e9",
        "#e69f00",
        "#2cc79c",
        "#f07a35",
        "#e08fbe",
        "#a98bff",
        "#f0e442",
        "#7ff0ee",
        "#ff5c7c",
        "#93d94e",
        "#c9a588",
        "#6b83ff",
    ),
)
_active = [LIGHT]

_STYLE = """
QFrame#card {{ background: {base}; border: 1px solid {border}; border-radius: 6px; }}
QFrame[tone="good"] {{ background: {good_tint}; border-radius: 5px; }}
QFrame[tone="warning"] {{ background: {warning_tint}; border-radius: 5px; }}
QFrame[tone="bad"] {{ background: {bad_tint}; border-radius: 5px; }}
QFrame[tone="plain"] {{ background: {window}; border-radius: 5px; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="heading"] {{ font-weight: 600; }}
QLabel[role="answer"] {{ font-size: 12pt; font-weight: 600; }}
QLabel[role="large"] {{ font-size: 20pt; font-weight: 600; }}
QLabel[role="warning"] {{ color: {warning}; }}
QPushButton {{ background: {base}; border: 1px solid {border}; border-radius: 4px; padding: 4px 11px; }}
QPushButton:hover, QPushButton:checked {{ background: {selected}; }}
QPushButton:focus {{ border-color: {accent}; }}
QPushButton:disabled {{ color: {muted}; background: {window}; }}
QPushButton[role="primary"]:enabled {{ background: {accent}; border-color: {accent}; color: {base}; font-weight: 600; }}
QPushButton[role="primary"]:focus {{ border-color: {text}; }}
QPushButton[role="link"] {{ background: none; border-color: transparent; color: {accent}; padding: 0 4px; }}
QPushButton[role="link"]:focus, QPushButton[role="link"]:hover {{ border-color: {accent}; }}
QPushButton[role="question"] {{ padding: 4px 2px; border-radius: 11px; }}
QPushButton[role="question"]:checked {{ background: {accent}; border-color: {accent}; color: {base}; }}
QPushButton[role="question"]:focus {{ border: 2px solid {text}; padding: 3px 1px; }}
QPushButton[role="menu"] {{ padding-right: 20px; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 5px; }}
QCheckBox::indicator:unchecked, QListView::indicator:unchecked {{
    border: 1px solid {muted}; width: 12px; height: 12px;
}}
QToolButton::menu-indicator {{ subcontrol-position: right center; }}
QToolBar {{ border: none; spacing: 2px; padding: 2px 6px; }}
QTabWidget::tab-bar {{ left: 6px; }}
QTabWidget::pane {{ background: {base}; border: 1px solid {border}; border-radius: 6px; }}
QTabBar::tab {{ padding: 4px 14px; border: none; border-bottom: 2px solid transparent; color: {muted}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar#workspaces::tab {{ padding: 6px 18px; font-weight: 600; border-bottom-width: 3px; }}
QToolButton[role="toggle"] {{ border: 1px solid transparent; border-radius: 4px; padding: 1px 4px; }}
QToolButton[role="toggle"]:hover, QToolButton[role="toggle"]:focus {{ border-color: {accent}; }}
QToolButton:focus {{ background: {selected}; border: 1px solid {accent}; border-radius: 4px; }}
QSlider:focus {{ background: {selected}; border-radius: 4px; }}
QLabel[role="title"] {{ color: {accent}; font-size: 13pt; font-weight: 600; }}
QTabBar::tab:focus {{ background: {selected}; }}
QListView[role="roomy"]::item {{ padding: 4px 2px; }}
QListView[role="roomy"]::item:selected {{ background: {selected}; color: {text}; }}
QGraphicsView, ListingView {{ border: 1px solid transparent; }}
QGraphicsView:focus, ListingView:focus {{ border-color: {accent}; }}
QSplitter::handle {{ background: transparent; }}
QStatusBar::item {{ border: none; }}
"""


def theme() -> Theme:
    return _active[0]


def apply_theme(app: QApplication, name: str) -> None:
    """`name` is light, dark or system. An explicit palette works on desktops where the colour scheme doesn't."""
    dark = name == "dark" or (name != "light" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    _active[0] = colours = DARK if dark else LIGHT
    sheet = _STYLE.format(**vars(colours))
    if app.styleSheet() != sheet:
        app.setStyle("Fusion")
        app.setPalette(_palette(colours))
        font = app.font()
        font.setFamilies([QFontInfo(font).family(), *_JAPANESE_FONTS])
        app.setFont(font)
        app.setStyleSheet(sheet)


def _palette(colours: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.base), QColor(colours.window))
    roles = {
        colours.base: (role.Base, role.ToolTipBase),
        colours.window: (role.AlternateBase,),
        colours.text: (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText),
        colours.muted: (role.PlaceholderText,),
        colours.selected: (role.Highlight,),
        colours.accent: (role.Link, role.LinkVisited, role.Accent),
        colours.border: (role.Mid,),
    }
    for colour, parts in roles.items():
        for part in parts:
            palette.setColor(part, QColor(colour))
    for part in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(colours.muted))
    return palette


def icon(name: str, colour: str | None = None) -> QIcon:
    return _icon(name, colour or theme().text)


@cache
def _icon(name: str, colour: str) -> QIcon:
    source = (resources.files("linreg_gui.resources") / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    renderer = QSvgRenderer(QByteArray(source.replace("currentColor", colour).encode()))
    drawn = QIcon()
    sizes = (16, 32, 64, 256) if name == "linreg" else (16, 32, 48)
    for size in sizes:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        drawn.addPixmap(pixmap)
    return drawn
