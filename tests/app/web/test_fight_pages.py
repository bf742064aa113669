"""A classic campaign on the overlay and the scoreboard, in a real browser."""

from contextlib import ExitStack, closing

import msgspec
from playwright.sync_api import expect

from kaitenban.scoreboard import bulletins
from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku import ledger
from kaitenban_engine.sugoroku.events import Fought
from kaitenban_engine.sugoroku.roster import Role
from kaitenban_engine.sugoroku.secrets import without_secrets
from kaitenban_ui.views import fight_card, narration
from kaitenban_ui.web.parts import PartRenderer
from tests.app.web.test_afternoon import look
from tests.classic import begin, campaign, with_weak_guests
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
