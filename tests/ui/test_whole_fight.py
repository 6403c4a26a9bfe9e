"""The fight at the water pump, entered step by step as a GM would."""

import pytest

from tests.support import WATER_PUMP, assert_matches, load
from tracker.bundle import RESOURCES
from tracker.referee.referee import Referee
from tracker.rules.state.tables import ACTIONS, SIDES
from tracker.storage.fights.script import read_script
from tracker.text.names import MODE_WORDS, surface_name


def throw_real_dice(gm, faces):
    """Answer each prompt with the total of as many faces as it asks for."""
    faces = list(faces)
    while prompt := gm.window.panel.prompt:
        dice = prompt.ask.dice
        gm.type(dice.roll(lambda sides: faces.pop(0)))
        gm.press("Enter")


def by_mouse(gm, step):
    panel = gm.window.panel
    move, attack = panel.move_form, panel.attack_form
    match step["do"]:
        case "declare":
            gm.click_row(step.get("who", gm.report["active"]), step["mode"])
            for flag in ("careful", "backing"):
                if getattr(move, flag).isChecked() != step.get(flag, False):
                    gm.click(getattr(move, flag))
        case "move":
            gm.fill(move.metres, step["metres"])
            if "surface" in step:
                gm.pick(move.surface, surface_name(step["surface"]))
            gm.click(move.go)
        case "attack":
            gm.pick(attack.target, step["target"])
            gm.fill(attack.distance, step.get("distance", ""))
            for flag in ("on_the_move", "sniper"):
                if getattr(attack, flag).isChecked() != step.get(flag, False):
                    gm.click(getattr(attack, flag))
            for key in step.keys() & {"extra_ap", "modifier"}:
                gm.fill(getattr(attack, key), step[key])
            gm.click(attack.roll)
        case "posture":
            gm.push("Squat")
        case "act":
            gm.click(panel.action_grid.listed[step["action"]])
        case "set":
            gm.click_row(step["who"], double=True)
            gm.push("Hidden")
            gm.push("Done")
        case "end_turn":
            gm.click(gm.window.top_bar.next)


def tab_to(gm, control):
    for _ in range(80):
        if control.hasFocus():
            return
        gm.press("Tab")
    pytest.fail(f"Tab never reaches {control.accessibleName()}")


def by_keyboard(gm, step):
    move, attack = gm.window.panel.move_form, gm.window.panel.attack_form
    match step["do"]:
        case "declare":
            if "who" in step:
                gm.press("End")
            gm.press(MODE_WORDS[step["mode"]].key + " V" * step.get("careful", False))
            if "who" in step:
                gm.press("Home")
        case "move":
            gm.type(step["metres"])
            if "surface" in step:
                tab_to(gm, move.surface)
                gm.pick(move.surface, surface_name(step["surface"]))
            gm.press("Enter")
        case "attack":
            gm.press("A Backspace")
            gm.type(step.get("distance", ""))
            while attack.target.currentText() != step["target"]:
                gm.press("Down")
            for flag in ("on_the_move", "sniper"):
                if getattr(attack, flag).isChecked() != step.get(flag, False):
                    tab_to(gm, getattr(attack, flag))
                    gm.press("Space")
            for key in sorted(step.keys() & {"extra_ap", "modifier"}):
                tab_to(gm, getattr(attack, key))
                gm.type(step[key])
            gm.press("Enter")
        case "posture":
            gm.press("O Enter")
        case "act":
            gm.press("O" + " Right" * (2 + list(ACTIONS).index(step["action"])) + " Enter")
        case "end_turn":
            gm.press("Space")


def play(fight, script, enter):
    gm = fight(
        combatants=script["combatants"],
        surface=script["surface"],
        settings={"real_dice": list(SIDES)},
    )
    for step in script["steps"]:
        enter(gm, step)
        if "the weapon reaches" in (gm.refusal or ""):  # a script may strike from afar
            gm.press("Enter")
        throw_real_dice(gm, step.get("dice", ()))
        assert gm.refusal is None, step
    return gm.report


def test_the_water_pump_by_clicks_and_keys(fight):
    script = load(WATER_PUMP)
    assert_matches(play(fight, script, by_mouse), script["expect"])


def test_the_sample_fight_by_keyboard_alone(fight):
    path, played = RESOURCES / "sample-fight.json", Referee()
    played.play_script(read_script(path), path)
    assert play(fight, load(path), by_keyboard) == played.history.report()
