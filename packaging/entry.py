"""The bundle's two programs share this script, and tell themselves apart by name."""

import sys
from pathlib import Path

if Path(sys.executable).stem == "linreg":
    from linreg_gui.cli.command import run

    sys.exit(run())
else:
    from linreg_gui.ui.app import main

    sys.exit(main())
