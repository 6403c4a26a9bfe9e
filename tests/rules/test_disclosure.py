"""What the GM chooses to show, and who is said to be next."""

import pytest

from tests.support import END, Played, do, person
from tracker.audience.view import players_view

PEOPLE = [person("A", side="players", at=[0, 0]), person("B"), person("C")]


def view(*steps):
    return players_view(Played(*steps, combatants=PEOPLE, map={"grid": "hex"}).history.audience)


@pytest.mark.parametrize("order", [1, -1])
def test_the_map_and_the_enemies_ap_are_switched_separately(order):
    def shown(*steps):
        seen = view(*steps)
        return seen.map is not None, seen.others[0].bar is not None

    steps = [do("screen", map=True), do("screen", enemy_ap=False)][::order]
    assert shown() == (False, True)
    assert shown(steps[0]) == ((True, True) if order == 1 else (False, False))
    assert shown(*steps) == (True, False)


def test_the_next_is_the_first_who_is_up_and_then_the_top_of_the_order():
    assert view().next == "B"
    assert view(do("damage", who="B", amount=20)).next == "C"
    assert view(END, END).next == "A"


def test_a_picture_is_put_under_the_map_and_taken_away():
    picture = do("picture", picture={"file": "0123456789abcdef.png", "pixels_per_cell": 40})
    assert Played(picture, map={"grid": "hex"}).fight.map.picture.pixels_per_cell == 40
    assert (
        Played(picture, do("picture", picture=None), map={"grid": "hex"}).fight.map.picture is None
    )
