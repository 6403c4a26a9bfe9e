"""No secret slips out through the window."""

from tests.support import do, person
from tracker.rules.state.sheet import Sheet
from tracker.storage import library


def test_revealing_lasts_for_one_fight(fight):
    library.store("combatants", [Sheet("Zed", 8, 5, 9, 9, revealed=True)])
    gm = fight(do("set", who="B", revealed=True))
    gm.press("Down")
    gm.menu("keep")
    gm.press("N Z E D Enter")
    assert not library.load_library().combatants[1].revealed
    assert not gm.model.fight.find("Zed").revealed


def test_the_curtain_stays_down_over_a_restart(start, fight):
    first = fight()
    first.press("F6")
    first.quit()
    gm = start()
    assert gm.tracker.screen.showing().view is None
    assert gm.window.curtain.isVisible()


def test_a_players_preview_takes_no_notice_of_a_hidden_token(fight):
    def previews(*others):
        walls = [[2, -1], [2, 1]]
        hero = person("A", side="players", at=[0, 0], initiative=9)
        gm = fight(combatants=[hero, *others], map={"grid": "square", "walls": walls})
        seen = []
        for _ in range(4):
            gm.press("Right" if seen else "P Right")
            bar = gm.tracker.screen.showing().view.active.bar
            seen.append([span.metres for span in bar.dashed])
        gm.quit()
        return seen

    assert previews(person("Ghost", hidden=True, at=[2, 0])) == previews() == [[1], [2], [3], [4]]
