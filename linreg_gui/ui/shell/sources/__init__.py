"""The commands and dialogs that add columns and rows, summarise, and swap the data."""
