"""A result as sentences, tables and charts, shared by the window, the command line and the exports."""
