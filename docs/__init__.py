"""The manual, shipped so that the Help menu works offline."""
