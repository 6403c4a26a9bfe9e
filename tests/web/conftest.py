import pytest

from tests.support import person
from tests.web.phones import free_port


@pytest.fixture
def sharing(fight):
    """A GM who has pressed F7. The server listens on loopback alone."""
    people = [person("<script>alert(1)</script>", side="players"), person("B")]
    gm = fight(combatants=people)
    assert not gm.window.shared.on_network()
    gm.model.prefer(share_port=free_port())
    gm.press("F7")
    gm.address = gm.dialog.address.text()
    gm.press("Esc")
    return gm
