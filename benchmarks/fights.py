"""Long fights, in which everyone walks, shoots and ends the turn, and nobody falls."""

from itertools import count, islice

from tracker.referee.opening import open_fight
from tracker.referee.referee import Referee
from tracker.rules.engine import steps
from tracker.rules.state.gear import Weapon
from tracker.rules.state.sheet import Sheet
from tracker.storage.fights import archive
from tracker.storage.fights.script import Script
from tracker.storage.settings import Settings


def sheets(people: int) -> tuple[Sheet, ...]:
    pistol = Weapon("Pistol", 8, 4, 3, "1d8")
    return tuple(
        Sheet(
            f"Fighter {n}", 12, 6, 900_000, 12, "enemies" if n % 2 else "players", weapons=(pistol,)
        )
        for n in range(people)
    )


def script(people: int, length: int) -> Script:
    def turn(number: int) -> tuple[steps.Step, ...]:
        shot = steps.Attack(f"Fighter {(number + 1) % people}", 9, on_the_move=True)
        return steps.Move(4), shot, steps.EndTurn()

    endless = (step for number in count() for step in turn(number))
    return Script(steps.Setup(combatants=sheets(people)), tuple(islice(endless, length)))


def leave_to_resume(fight: Script) -> None:
    """Save it as the last fight, which the program opens at its start."""
    referee = open_fight(archive.new_path(), Referee())
    refused = referee.play_script(fight, "benchmark")
    assert refused is None, refused
    referee.close()
    Settings().put_first(referee.path)
