"""The topics of rows that the fit has not seen."""
