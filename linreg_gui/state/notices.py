"""What the open document may have to tell the user."""

from linreg_gui.base.notices import NoticeKind, RunCommand, Severity
from linreg_gui.base.phrases import later

STILL_EDITING = NoticeKind(
    "still_editing", Severity.REFUSAL, later("The last change is still being made. Try again when it is done.")
)
CHANGED_MEANWHILE = NoticeKind(
    "changed_meanwhile", Severity.REFUSAL, later("The table was changed while this was being prepared. Try again.")
)
NO_MARKED_CELLS = NoticeKind("no_marked_cells", Severity.REFUSAL, later("No cell is marked as blank or unreadable."))
TOO_MUCH_TO_COPY = NoticeKind(
    "too_much_to_copy",
    Severity.REFUSAL,
    later("More than {limit} cells are too many for the clipboard. Save the table instead."),
)
FIT_CANCELLED = NoticeKind(
    "fit_cancelled", Severity.REFUSAL, later("The calculation was cancelled. Press Run to start it again.")
)
BAD_THRESHOLD = NoticeKind(
    "bad_threshold", Severity.REFUSAL, later("“{text}” is not a step size to stop at. Type a number above 0.")
)
NOTHING_TO_READ_AGAIN = NoticeKind(
    "nothing_to_read_again",
    Severity.REFUSAL,
    later("No file or pasted table is open to read in another way. Open the file, or reload it, first."),
)
BAD_RATE = NoticeKind(
    "bad_rate",
    Severity.REFUSAL,
    later("“{text}” is not a learning rate. Type a number above 0, or leave it empty for the automatic rate."),
)
BAD_CARRY = NoticeKind(
    "bad_beta",
    Severity.REFUSAL,
    later(
        "“{text}” can't be momentum's β. Type a number from 0 to below 1, such as 0.9, or leave it empty for the "
        "automatic β."
    ),
)
CHANGED_ON_DISK = NoticeKind(
    "changed_on_disk",
    Severity.QUESTION,
    later(
        "“{name}” has been changed by another window or program since you opened it. Replacing it loses those changes."
    ),
)
AUTOSAVE_FAILED = NoticeKind(
    "autosave_failed",
    Severity.WARNING,
    later(
        "Autosave can't write to “{path}”, so unsaved changes would be lost in a crash. Save your project, and "
        "check the free disk space."
    ),
    lambda _: [RunCommand("save", later("Save project"))],
)


BAD_STRENGTH = NoticeKind(
    "bad_strength", Severity.REFUSAL, later("“{text}” is not a strength. Type a number above 0, or leave it empty.")
)
