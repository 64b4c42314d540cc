"""Taking a newly read table into a project. `plan` works out all that this does, before any of it is done."""
