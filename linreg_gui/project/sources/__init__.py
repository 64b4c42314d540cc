"""What the user can do with a project's sources and steps. Each function gives a `Plan`, and changes nothing."""
