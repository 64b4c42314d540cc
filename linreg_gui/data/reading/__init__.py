"""From a spreadsheet or text file to a typed table. Start at `files.py`."""
