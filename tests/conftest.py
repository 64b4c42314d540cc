import os

import pytest
from hypothesis import HealthCheck, settings

from linreg_gui.base import digits, numerals, region
from linreg_gui.base.i18n import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_user(tmp_path_factory, monkeypatch):
    """Each test has a home folder of its own and an English locale, whatever the machine's."""
    monkeypatch.setenv("LINREG_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    numerals.set_marks(".", ",")
    digits.setting.wants_more = False
    region.set_date_order("11/22/33")


@pytest.fixture
def csv_file(tmp_path):
    def write(text, name="data.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write
