import pytest

from tests.support import person


@pytest.fixture
def sharing(fight):
    """A GM who has pressed F7. The server listens on loopback alone."""
    people = [person("<script>alert(1)</script>", side="players"), person("B")]
    gm = fight(combatants=people)
    assert not gm.window.shared.on_network()
    gm.press("F7")
    gm.address = gm.dialog.address.text()
    gm.press("Esc")
    return gm
