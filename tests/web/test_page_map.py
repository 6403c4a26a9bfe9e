"""The map on the page, in real Chromium."""

import pytest

from tests.support import do, person
from tests.web import test_browser
from tests.web.test_discretion import share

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
