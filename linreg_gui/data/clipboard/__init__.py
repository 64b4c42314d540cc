"""Cells as spreadsheets put them on the clipboard."""
