"""The .linreg file. `docs/project-format.md` describes it."""
