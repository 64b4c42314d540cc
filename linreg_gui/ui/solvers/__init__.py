"""How do the solvers get there? Overview shows its panel, runs and status too."""
