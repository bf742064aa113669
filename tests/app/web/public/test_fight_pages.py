"""A classic campaign on the overlay and the scoreboard, in a real browser."""

from contextlib import ExitStack, closing

import msgspec
import pytest
from playwright.sync_api import expect

from kaitenban.scoreboard import bulletins, updates
from kaitenban.scoreboard.feeds import GameFeed
from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku import ledger, stepping
from kaitenban_engine.sugoroku.events import Fought
from kaitenban_engine.sugoroku.roster import Role
from kaitenban_engine.sugoroku.secrets import without_secrets
from kaitenban_ui.views.fights import fight_card
from kaitenban_ui.views.sugoroku import narration
from kaitenban_ui.web.parts import PartRenderer
from tests.app.web.test_afternoon import look
from tests.classic import advance_to, begin, campaign, with_weak_guests
from tests.phones import ServedTable
from tests.rig import BOOK, Script


def test_a_stream_follows_a_campaign_from_its_first_dice_to_its_champion(tmp_path, browse):
    with closing(ServedTable(tmp_path / "data")) as table:
        site = "/".join(table.address.split("/")[:3])
        overlay, phone = browse(f"{site}/overlay", (1280, 720)), browse(site, locale="ja")
        expect(overlay.locator("#board, #fights").locator("visible=true")).to_have_count(0)
        begin(table, "reported", turns=1)
        expect(overlay.locator("#fight")).to_contain_text("The players roll")
        table.send(do.Move((1, 4, 2, 3)), do.Fight("attacker", 64))
        expect(overlay.locator("#fight")).to_contain_text("Keeper fight")
        expect(overlay.locator("#fight tr").first).to_have_text("100%ATK150%")
        expect(overlay.locator("#last-fight")).to_contain_text("Genza of the Deep won with 64%")
        expect(phone.locator("#fight")).to_contain_text("二の門の弓取り")
        assert overlay.evaluate("getComputedStyle(document.documentElement).backgroundColor") == (
            "rgba(0, 0, 0, 0)"
        )
        board, scores, fights = (
            overlay.locator(each).bounding_box() for each in ("#board", "#factions", "#fights")
        )
        assert board["x"] + board["width"] <= scores["x"]
        assert scores["x"] + scores["width"] <= fights["x"]
        assert min(board["y"], scores["y"], fights["y"]) > 720 / 4  # the game's own Life bars
        look(overlay, "fight-overlay")
        look(phone, "fight-phone")
        phone.set_viewport_size({"width": 1280, "height": 720})
        look(phone, "fight-scoreboard")
        while expected := campaign(table).expects:
            table.send(do.Move() if expected == "move" else do.Fight("attacker", 50))
        expect(overlay.locator("#last-fight")).to_contain_text("Champion")
        expect(overlay.locator("#fight")).to_be_hidden()
        expect(overlay.locator("#board")).to_be_visible()


WATCH_THE_BARS = """window.lives = [[], []];
new MutationObserver((changes) => changes.forEach(({ target }) => {
  lives[[...document.querySelectorAll("#fight progress")].indexOf(target)]?.push(target.value);
})).observe(document.getElementById("fight"), { subtree: true, attributeFilter: ["value"] })"""


@pytest.mark.long
def test_a_stream_plays_a_simulated_fights_blows_and_only_then_tells_its_result(tmp_path, browse):
    with closing(ServedTable(tmp_path / "data")) as table:
        site = "/".join(table.address.split("/")[:3])
        overlay = browse(f"{site}/overlay", (1280, 720), locale="ja")
        begin(table, "simulated")
        table.send(do.Advance())
        expect(overlay.locator("#fight table")).to_be_visible()
        overlay.evaluate(WATCH_THE_BARS)
        table.send(do.Advance())
        fought = ledger.latest(campaign(table))[0]
        expect(overlay.locator("#fight .verdict")).to_be_visible(timeout=30_000)
        expect(overlay.locator("#last-fight")).to_be_hidden()
        blows = stepping.blows(campaign(table), fought)
        for side, shown in enumerate(overlay.evaluate("lives")):
            taken = [each.left for each in blows if each.striker != side]
            assert taken
            assert {int(each) for each in shown} == {int(each) for each in taken}
        look(overlay, "fight-overlay-verdict")
        table.wait(seconds=7, frame=7)
        expect(overlay.locator("#last-fight")).to_contain_text(f"{fought.life}%")


def test_a_fight_is_held_back_from_another_machine_too_but_not_after_an_undo_or_a_jump(table):
    feed, versions, copy = (
        GameFeed(lambda: table.host.snapshot, table.host.now),
        updates.Versions(),
        updates.Copy(),
    )

    def told(*commands):
        table.send(*commands)
        version, change = versions.since(copy.version, feed().bulletin)
        sent = msgspec.json.encode(updates.Update(version, change, table.now, None))
        return copy.updated(msgspec.json.decode(sent, type=updates.Update))

    begin(table, "simulated")
    advance_to(table, lambda encounter: encounter.kind == "siege")
    before = told()
    during = told(do.Advance())
    whole = campaign(table)
    assert during.campaign == before.campaign
    assert [*during.fight.blows] == stepping.blows(whole, ledger.latest(whole)[0])
    assert told(do.Undo()) == before
    for command in (do.Redo(), do.Advance("turn")):
        after = told(command)
        assert (after.fight, after.campaign) == (None, without_secrets(campaign(table)))


def test_the_fight_that_spectators_are_shown_has_no_guests_strength():
    with ExitStack() as stack:
        game = Script(stack, msgspec.structs.replace(BOOK, roster=with_weak_guests(BOOK.roster)))
        feed = GameFeed(game.session.snapshot, lambda: game.session.snapshot().entry.clock)
        game.campaign(preset="classic", battles="simulated", seed=1)
        while getattr(game.session.game.campaign.position.encounter, "kind", "") != "guest":
            game.advance()
        feed()
        game.advance()
        guest = feed().bulletin.fight.fought.encounter.defender
        assert (guest.tag, guest.attack, guest.defence) == (False, 100, 100)


def test_nothing_that_spectators_get_has_a_guests_strength_or_tag_play():
    with ExitStack() as stack:
        game = Script(stack, msgspec.structs.replace(BOOK, roster=with_weak_guests(BOOK.roster)))
        game.campaign(preset="classic", battles="simulated", seed=1)
        while getattr(game.session.game.campaign.position.encounter, "kind", "") != "guest":
            game.advance()
        told = bulletins.of_table(game.session.game, None, False, ())
        guest, card = told.campaign.position.encounter.defender, PartRenderer().parts(told)["fight"]
        assert (guest.tag, guest.attack, guest.defence) == (False, 100, 100)
        assert ("Rank ?" in card, "70%" in card, "Tag pair" in card) == (True, False, False)
        game.advance()
        told = bulletins.of_table(game.session.game, None, False, ())
        assert ledger.latest(told.campaign)[0].encounter.defender == guest


def test_a_guest_on_guard_keeps_its_siege_time_secret(game):
    game.campaign(preset="classic", battles="simulated", seed=1)
    while getattr(game.session.game.campaign.position.encounter, "seconds", 0) != 25:
        game.advance()
    game.advance()
    whole = game.session.game.campaign
    fought, roster = fight_card.last_fight(whole), list(whole.roster)
    guard = fought.encounter.defender.character
    roster[guard] = msgspec.structs.replace(roster[guard], role=Role.GUEST)
    whole = msgspec.structs.replace(whole, roster=tuple(roster))
    assert fight_card.card(whole, fought.encounter, fought.turn).clock == "Siege time: secret"
    assert " s;" not in narration.in_full(whole, fought)
    public = [each for each in ledger.events(without_secrets(whole)) if isinstance(each, Fought)]
    assert (public[-1].encounter.seconds, public[-1].seconds) == (30, None)
