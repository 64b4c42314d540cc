# The PyInstaller recipe for every platform. `bundle.py` prepares the icon and runs it.
import re
import runpy
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

root = Path(SPECPATH).parent
icon = {"win32": str(root / "build" / "linreg.ico"), "darwin": str(root / "build" / "linreg.icns")}.get(sys.platform)

OWN_MODULES = [
    ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for path in (root / "linreg_gui").rglob("*.py")
]
SCIPY = "cluster constants datasets fft fftpack integrate interpolate io ndimage odr optimize signal sparse spatial stats"
QT = "Network Qml Quick QuickWidgets Sql Test Xml DBus Designer Help UiTools Concurrent PrintSupport"
UNUSED_MODULES = [
    *(f"scipy.{part}" for part in SCIPY.split()),
    *(f"PySide6.Qt{part}" for part in QT.split()),
    *"pyqtgraph.examples pyqtgraph.opengl pandas.plotting._matplotlib pandas.io.formats.style".split(),
    *"tkinter ssl sqlite3 readline curses setuptools pytest _pytest hypothesis mypy rich pygments".split(),
    *"statsmodels sklearn openpyxl matplotlib IPython".split(),
]
UNUSED_FILES = re.compile(
    r"Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF|Test)|opengl32sw"
    r"|plugins/(egldeviceintegrations|generic|tls|networkinformation)/|platforms/libq(eglfs|linuxfb|minimal|vkkhr|vnc)"
    r"|platformthemes/libqgtk3|imageformats/(?!.*(svg|ico))|virtualkeyboard"
    r"|translations/(?!qtbase_ja)|pyqtgraph/(colors/maps|examples)/|babel/locale-data/(?!(root|en|en_US|ja|ja_JP)\.dat|LICENSE)"
)
# Of Linux's own libraries, only those that a desktop may lack. The rest must match the user's drivers and fonts.
OFTEN_MISSING = re.compile(r"lib(xcb-(cursor|icccm|image|keysyms|render-util|util|xkb)|xkbcommon|python|ffi|bz2|lzma|crypto|expat)")

analysis = Analysis(
    [str(root / "packaging" / "entry.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "linreg_gui/resources"),
        (str(root / "docs"), "linreg_gui/docs"),
        *(entry for package in ("ziamath", "ziafont", "latex2mathml") for entry in collect_data_files(package)),
        *copy_metadata("latex2mathml"),
        *copy_metadata("psygnal"),
    ],
    # The registries import their entries by name.
    hiddenimports=["scipy.special", "ziamath.fonts", "ziafont.fonts", *OWN_MODULES],
    excludes=UNUSED_MODULES,
)


def is_needed(entry):
    name, source, _ = entry
    is_library = source.startswith(("/lib", "/usr/lib")) and name.startswith("lib")
    is_system = sys.platform == "linux" and is_library and not OFTEN_MISSING.match(name)
    return not (is_system or UNUSED_FILES.search(name.replace("\\", "/")) or "__pycache__" in name)


binaries, datas = list(filter(is_needed, analysis.binaries)), list(filter(is_needed, analysis.datas))
(root / "build" / "bundled.txt").write_text("\n".join(source for _, source, _ in binaries), encoding="utf-8")
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("linreg-gui", False), ("linreg", True))
]
folder = COLLECT(*programs, binaries, datas, name="linreg")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Linreg.app",
        icon=icon,
        version=runpy.run_path(str(root / "linreg_gui" / "__init__.py"))["__version__"],
        bundle_identifier="linreg.gui",
        info_plist={
            "CFBundleExecutable": "linreg-gui",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeExtensions": ["linreg"], "CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner"},
                {"CFBundleTypeExtensions": ["csv", "tsv", "xlsx", "xls", "ods"], "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"},
            ],
            # Without this, the system's own menus and dialogs stay in English.
            "CFBundleLocalizations": ["en", "ja"],
            "NSHighResolutionCapable": True,
        },
    )
