"""Making one table of several: looking columns up, adding rows, and summarising."""
