"""What may be exported."""

from linreg_gui.analysis.results import Results
from linreg_gui.notices import Refusal


def require_exportable(results: Results) -> None:
    if results.run.status == "diverged":
        raise Refusal("diverged_export")
