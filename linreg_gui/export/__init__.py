"""Results and tables as files and as text for the clipboard."""
