"""Run an event, from a laptop's table. scripts/wine does it in the Windows zip."""

import webbrowser
from contextlib import closing

import httpx

from kaitenban.web import venue
from tests.app.event.shop import form_in
from tests.phones import ServedTable
from tests.ui.hand import Hand


def test_one_tap_opens_the_organisers_page_logged_in_and_only_once(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "any")
    monkeypatch.setattr(webbrowser, "open", lambda url: not opened.append(url))
    two = {"127.0.0.1": "Wi-Fi", "127.0.0.2": "Ethernet"}
    for module in ("venue", "organiser.organiser_pages"):
        monkeypatch.setattr(f"kaitenban.web.{module}.lan_addresses", lambda: two)
    with closing(ServedTable(tmp_path)) as table, closing(Hand(table)) as screen:
        screen.tap("Run an event")
        (url,) = table.until(lambda: opened)
        with httpx.Client(trust_env=False, follow_redirects=True) as browser:
            page = browser.get(url)
            assert "Begin the event" in page.text
            assert "Log in" in httpx.get(url, trust_env=False, follow_redirects=True).text
            assert table.scene.preferences.phones

            browser.post(page.url, data=form_in(page.text, "event"))
            cards = page.url.join("/organiser/tables")
            chosen = form_in(browser.get(cards).text, "venue") | {"address": "127.0.0.2"}
            assert "http://127.0.0.2:" in browser.post(cards, data=chosen).text
            del two["127.0.0.2"]
            assert "http://127.0.0.2:" not in browser.get(cards).text
    assert venue.load(tmp_path).address == "127.0.0.2"
