"""Short ways to write fights in tests."""

import json
import subprocess
import sys
from pathlib import Path

import msgspec

from tracker.referee.referee import Referee
from tracker.rules.engine.steps import ScriptStep
from tracker.storage.fights.script import script_from

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLES = sorted((DATA / "examples").glob("*.json"))
WATER_PUMP = DATA / "examples" / "fight-water-pump.json"
PISTOL = {"name": "Pistol", "skill": 8, "ap": 4, "range": 3, "damage": "1d8"}
END = {"do": "end_turn"}


def person(name, **figures):
    return {"name": name, "ap": 8, "con": 6, "hp": 20, "ac": 12, "weapons": [PISTOL]} | figures


def do(what, **keys):
    return {"do": what} | keys


def shoot(target="B", dice=(10, 1), **keys):
    return do("attack", target=target, dice=list(dice), **{"distance": 3} | keys)


def step_of(data):
    return msgspec.convert(data, ScriptStep)


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


class Played:
    """A script's outcome. With no combatants given, A and B fight."""

    def __init__(self, *steps, **head):
        script = {"combatants": [person("A"), person("B")], "steps": list(steps)} | head
        self.referee = Referee()
        refused = self.referee.play_script(script_from(script, "test"), "test")
        self.refusal = refused[1] if refused else None
        self.code = self.refusal.code if refused else None
        self.history = self.referee.history
        self.fight = self.history.fight
        self.report = self.history.report()
        self.rolls = self.report["rolls"]
        self.active = self.report["active"]

    def __getitem__(self, name):
        return next(row for row in self.report["combatants"] if row["name"] == name)


def assert_matches(actual, expected, place="$"):
    """Objects match on the keys given, and lists item by item."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_matches(actual[key], value, f"{place}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), place
        for at, value in enumerate(expected):
            assert_matches(actual[at], value, f"{place}[{at}]")
    else:
        assert actual == expected, place


def command(*arguments):
    return [sys.executable, "-m", "tracker", *map(str, arguments)]


def run_tracker(*arguments):
    return subprocess.run(command(*arguments), cwd=ROOT, capture_output=True, encoding="utf-8")
