"""Fatigue and rest."""

import pytest

from tests.support import END, Played, do, person

TIRED = [person("A", fatigue=3), person("B")]


@pytest.mark.parametrize(("ap_left", "fatigue"), [(7, 3), (0, 3), (8, 2), (10, 2)])
def test_a_turn_in_which_the_gm_took_ap_is_no_rest(ap_left, fatigue):
    steps = END, END, do("set", who="A", fatigue=3, ap_left=ap_left), END
    assert Played(*steps, combatants=TIRED)["A"]["fatigue"] == fatigue
