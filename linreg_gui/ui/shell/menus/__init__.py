"""The menu bar, a file for each menu, and the toolbar."""
