"""The command line. It never loads Qt."""
