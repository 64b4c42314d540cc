"""Each answer as a `Section`, which the window, the clipboard, the workbook and the report only lay out."""
