"""A step with a `seat`, and `--seat`."""

import json

import pytest

from tests.support import END, Played, do, person, shoot
from tracker.cli.main import main
from tracker.text.refusals import refusal_text

PEOPLE = [
    person("Ann", side="players", initiative=9, at=[0, 0]),
    person("Ghost", hidden=True, initiative=7, at=[0, 2]),
    person("Bob", side="players", initiative=5, at=[5, 5]),
    person("Foe", ac=173, at=[4, 0]),
]
MAP = {"grid": "square"}


def seated(name, step, *before, **head):
    return Played(*before, step | {"seat": name}, **{"combatants": PEOPLE} | head)


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("Bob", END),
        ("Bob", do("move", metres=1)),
        ("Bob", shoot("Foe")),
        ("Foe", do("declare", mode="run")),
        ("Ann", do("declare", who="Bob", mode="run")),
        ("Ann", do("declare", mode="run", force=True)),
        ("Ann", do("move", metres=1, no_save=True)),
        ("Ann", do("move", metres=1, surface="flat")),
        ("Ann", do("act", action="stow", ap=0)),
        ("Ann", do("act", name="Pray", ap=1)),
        ("Ann", do("heal", who="Ann", amount=5)),
        ("Ann", do("set", who="Ann", ap=20)),
        ("Ann", do("step_in", who="Bob")),
        ("Ann", do("undo")),
        *[("Ann", shoot("Foe", **{k: 1})) for k in ("hits", "damage", "modifier", "extra_ap")],
    ],
)
def test_what_is_not_a_seats_to_enter(name, step):
    assert seated(name, step).code == "not_allowed"


def test_on_a_map_the_distance_and_the_metres_are_the_maps():
    assert seated("Ann", shoot("Foe"), map=MAP).code == "not_allowed"
    assert seated("Ann", do("move", path=[[1, 0]], metres=5), map=MAP).code == "not_allowed"
    assert seated("Ann", do("attack", target="Foe", dice=[1]), map=MAP).code is None


def test_a_declaration_is_the_seats_own_at_any_time():
    assert seated("Bob", do("declare", mode="run"))["Bob"]["mode"] == "run"
    opens_hidden = [PEOPLE[1] | {"initiative": 20}, PEOPLE[0]]
    moved = END, do("move", metres=1), END
    assert seated("Ann", do("declare", mode="run"), *moved, combatants=opens_hidden).code is None


def test_a_hidden_name_does_not_exist():
    hidden, absent = (seated("Ann", shoot(name)).refusal for name in ("Ghost", "Nobody"))
    assert hidden.code == "unknown_name"
    assert refusal_text(hidden).replace("Ghost", "Nobody") == refusal_text(absent)
    assert "Ghost" not in refusal_text(Played(shoot("Nobody"), combatants=PEOPLE).refusal)


def test_a_path_into_someone_hidden_is_refused_with_no_name():
    refusal = seated("Ann", do("move", path=[[0, 1], [0, 2]]), map=MAP).refusal
    assert (refusal.code, refusal_text(refusal)) == ("blocked", "The GM has to rule on this.")


def test_the_command_line_prints_a_phones_data_with_its_own_refusal(tmp_path, capsys):
    steps = [shoot("Foe", [7]) | {"seat": "Ann"}, do("heal", who="Ann", amount=1, seat="Ann")]
    script, kept = tmp_path / "script.json", tmp_path / "kept"
    script.write_text(json.dumps({"combatants": PEOPLE, "steps": steps}))

    def printed(status, *arguments):
        assert main([*map(str, arguments)]) == status
        out = capsys.readouterr().out
        assert "Ghost" not in out and "173" not in out
        return out and json.loads(out)["seat"]

    ann = printed(1, "play", script, "--seat", "Ann", "--save", kept)
    assert (ann["refusal"]["code"], ann["ap_left"]) == ("not_allowed", "4 of 8 AP left")
    assert ann["roll"] == "Your attack: die 7, total 15 · Miss"
    assert printed(0, "show", kept, "--seat", "Ann") == ann | {"refusal": None}
    bob = printed(1, "play", script, "--seat", "Bob")
    assert (bob["refusal"], bob["status"]["kind"]) == (None, "next")
    assert printed(2, "show", kept, "--seat", "Foe") == ""
