"""Costs that no formula minimises: maximum likelihood, and Firth's where there is no maximum."""
