"""Icons, samples and translations."""
