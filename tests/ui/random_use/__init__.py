"""Someone who uses the window at random. `driver.py` is the place to start reading."""

import pytest

pytest.register_assert_rewrite("tests.ui.random_use.checks", "tests.ui.random_use.comparing")
