"""A script or a saved fight, as it stands at its end."""

from pathlib import Path

from tracker.referee.opening import read_fight
from tracker.referee.referee import Referee
from tracker.storage.fights.records import holds_a_fight
from tracker.storage.fights.script import read_script
from tracker.storage.files import FileError
from tracker.text.language import _
from tracker.text.refusals import refusal_text


def fight_in(path: Path) -> Referee:
    if holds_a_fight(path):
        return read_fight(path)
    referee = Referee()
    if refused := referee.play_script(read_script(path), path):
        text = _("Step {step} was refused: {message}")
        raise FileError(path, text.format(step=refused[0], message=refusal_text(refused[1])))
    return referee
