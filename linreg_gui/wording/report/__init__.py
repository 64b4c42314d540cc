"""The report: the answers that the user added, and the standard sections."""
