"""The solver panel, the runs and the timeline, which Overview and Solvers share."""
