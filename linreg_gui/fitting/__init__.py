"""From a Project to a Fitted, and to the Lab of its solver runs."""
