import os

import pytest
from hypothesis import HealthCheck, settings

from tracker.text.language import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A data folder of the test's own, and English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DS_TRACKER_HOME", str(folder))
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("LC_MESSAGES", raising=False)
    set_language("en")
    return folder
