"""The colours of text in exported files, which are always on white."""

MUTED = "#5F6B7A"
WARNING = "#935C00"
