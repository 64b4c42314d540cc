"""Public test files are not part of the project. Tests that need them skip where they are absent."""

from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases"
needs_cases = pytest.mark.skipif(not CASES.is_dir(), reason="the public test files are not beside the checkout")
