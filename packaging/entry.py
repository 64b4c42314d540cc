"""The bundle's two programs share this script, and tell themselves apart by name. One also lays out pages."""

import sys
from pathlib import Path

if Path(sys.executable).stem == "linreg":
    from linreg_gui.cli.command import run

    sys.exit(run())
elif sys.argv[1:] == ["--typeset"]:
    from linreg_gui.ui.rendering.typesetting import serve

    sys.exit(serve())
else:
    from linreg_gui.ui.app import main

    sys.exit(main())
