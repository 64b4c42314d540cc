"""Files to a typed table, and edits of it. Knows nothing of regression."""
