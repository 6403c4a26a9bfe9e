"""The map on the page, in real Chromium."""

import pytest

from tests.support import do, person
from tests.web import test_browser
from tests.web.test_discretion import share
from tracker.rules.engine import steps

pytestmark, browser = test_browser.pytestmark, test_browser.browser

# Whether the canvas has a cell's worth of one of the page's colours: a letter or a line is less.
PAINTED = """name => {
  const canvas = document.getElementById("map");
  const ink = getComputedStyle(document.body).getPropertyValue("--" + name).trim();
  const data = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  const wanted = parseInt(ink.slice(1), 16);
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    if ((data[at] << 16 | data[at + 1] << 8 | data[at + 2]) === wanted) count++;
  return count > 200;
}"""


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_the_page_paints_the_tokens_and_the_walls(browser, fight, grid):
    gm = fight(
        do("screen", map=True),
        do("paint", cells=[[2, 0]], brush="wall"),
        combatants=[person("A", side="players", at=[0, 0]), person("B", at=[4, 0])],
        map={"grid": grid},
    )
    with browser.new_page() as page:
        page.goto(share(gm))
        test_browser.expect(page.locator("#map")).to_be_visible()
        assert [page.evaluate(PAINTED, ink) for ink in ("green", "red", "muted")] == [True] * 3
        gm.press("Z Space")
        test_browser.expect(page.locator("#active .name")).to_have_text("B")
        assert not page.evaluate(PAINTED, "muted")


@pytest.mark.parametrize("plan", [{"grid": "square"}, {"grid": "hex", "flat_top": True}])
def test_the_page_paints_lines_doors_and_marks_but_no_lock(browser, fight, plan):
    lines = [{"from": [2, -3], "to": [2, 0]}, {"from": [2, 0], "to": [2, 2], "door": "closed"}]
    people = [person("A", side="players", at=[0, 0]), person("B", at=[5, 0], radius=2)]
    gm = fight(do("screen", map=True), combatants=people, map=plan | {"lines": lines})
    with browser.new_page() as page:

        def after(step):
            gm.model.play(step)
            page.goto(address)
            test_browser.expect(page.locator("#map")).to_be_visible()
            return page.evaluate("document.getElementById('map').toDataURL()")

        address = share(gm)
        closed = after(steps.SetDoor(1, "closed"))
        assert page.evaluate(PAINTED, "text")
        assert after(steps.SetDoor(1, "locked")) == closed
        changes = (
            steps.SetDoor(1, "open"),
            steps.Set(who="B", hp=9),
            steps.Set(who="B", posture="prone"),
            steps.AddCondition("B", "Burning", public=True),
        )
        assert len({closed, *map(after, changes)}) == 5
