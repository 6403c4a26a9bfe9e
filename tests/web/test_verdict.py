"""The announced winner on the web page."""

from playwright.sync_api import expect

from tests.web.test_browser import browser, page, pytestmark  # noqa: F401


def test_the_winner_appears_when_the_gm_announces_it(page, sharing):  # noqa: F811
    sharing.click_row("B")
    sharing.press("D 9 9 Enter")
    expect(page.locator("#active .name")).to_be_visible()
    sharing.menu("announce")
    expect(page.locator("#active")).to_have_text("The party has won")
