"""Someone who uses the window at random. `driver.py` is the place to start reading."""
