"""The topics of the Model workspace."""
