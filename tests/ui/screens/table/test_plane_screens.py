"""Plane decks on the table's screens, and on the kiosk."""

from functools import partial
from random import Random
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from kaitenban.club.decks import read_picture
from kaitenban.demo.autoplay import Autoplayer
from kaitenban.demo.run import save_screenshot, virtual_table
from kaitenban.event import messages
from kaitenban.event.member import status_of
from kaitenban.scoreboard import feeds, pictures
from kaitenban.table.display import table_screens
from kaitenban_device.source import PinsUnavailable
from kaitenban_engine import commands as do
from kaitenban_engine.match.deck import PlaneCard
from kaitenban_engine.match.state import Face
from kaitenban_ui.display.kivy.window import Options
from kaitenban_ui.language import language
from kaitenban_ui.state.network import Phones
from kaitenban_ui.state.preferences import Seating
from kaitenban_ui.views.event import booking, kiosk_pages
from kaitenban_ui.views.match import decks, planes
from kaitenban_ui.views.table.screens import Screen
from tests.plane_games import FLOOD, PICTURED, PLANES, RED, STORM, keep_deck, stacked
from tests.rig import BOOK, NAMES

FIRST = PlaneCard("First", "[b]Rule[/b] of the first.", "Chaos of the first.")


def throw(screen, face):
    """Tap Roll, and stop while the die is in the air."""
    screen.table.die.next_face = face
    screen.touch(screen.pixel("roll"))
    screen.table.wait(seconds=0.4, frame=0.2)


def land(table):
    table.wait(seconds=1.6, frame=0.4)


def colour_at(screen, point):
    image = screen.app.widget.export_as_image().texture
    at = 4 * (int(point[1]) * image.width + int(point[0]))
    return tuple(image.pixels[at : at + 3])


def test_set_up_remembers_planes_for_each_game_of_a_campaign(table, screen):
    screen.tap("More", "Variant", "Planes")
    assert "20 cards; not playtested" in screen.text
    screen.tap("Done")
    screen.restart()
    assert "Planes: Starter deck" in screen.text
    assert "turntable" not in screen.text.lower()
    screen.tap("Start")
    table.wait(seconds=3, frame=1)
    screen.tap("Start game 1")
    match = table.match
    assert (match.turns_table, match.round, len(match.planes.deck)) == (False, 1, 20)
    assert match.plane.text in screen.text
    table.send(do.Eliminate((1, 2, 3)))
    assert table.scene.game.campaign.settled == 1


def test_set_up_says_that_a_campaign_of_fights_has_no_card_games(table, screen):
    assert "Tape a cross" in screen.text
    screen.tap("More", "Other campaigns", "Classic: simulated")
    assert "has no card games" in screen.text
    screen.tap("Start", "menu", "New game")
    assert "has no card games" in screen.text


@pytest.mark.parametrize(("written_in", "word"), [("en", "urntable"), ("ja", "テーブル")])
def test_the_starter_deck_speaks_of_the_turntable_only_when_there_is_one(table, written_in, word):
    language.set(written_in)

    def text(variant):
        scene = table.scene._replace(preferences=replace(table.scene.preferences, variant=variant))
        return "".join(card.text + card.chaos for card in planes.choice(scene, 4).deck)

    assert (word in text("both"), word in text("planes")) == (True, False)


def test_seven_players_are_told_why_they_get_the_turntable(table, screen):
    screen.context.prefer(variant="planes", preset="", seats=(Seating(None),) * 7)
    table.wait(seconds=0.6, frame=0.3)
    assert "planes take up to 6 players" in screen.text
    screen.tap("More", "Variant")
    assert "Set-up has 7" in screen.text
    assert screen.stage.find("Planes") is None
    screen.tap("Done", "remove 6", "Start")
    assert table.match.planes is not None


def test_a_deck_of_the_clubs_is_chosen_and_phones_are_shown_where_to_bring_one(table, screen):
    from tests.ui.sidetrips import ADDRESS, Unplugged

    screen.restart(network := Unplugged(table))
    screen.context.prefer(preset="")
    ours = keep_deck(table)
    screen.tap("More", "Variant", "Turntable + planes", f"deck {ours.id}", "Switch Phones on")
    assert table.scene.preferences.phones
    network.shows(phones=Phones(ADDRESS, lan=True, decks_address=f"{ADDRESS}decks/0123"))
    assert "Scan to upload or type" in screen.text
    screen.tap("Done", "Start")
    assert (set(table.match.planes.deck), table.match.turns_table) == (set(ours.cards), True)


def test_nothing_is_given_away_until_the_die_lands(table, screen):
    table.sit(planes=stacked(FIRST, STORM))
    assert FIRST.text in screen.text
    throw(screen, Face.C)
    assert "Chaos!" not in screen.text
    land(table)
    assert "Chaos!" in screen.text
    throw(screen, Face.P)
    assert table.match.plane == STORM
    assert "First" in screen.text
    assert not any(word in screen.text for word in ("Storm", "Planeswalk", "Earlier"))
    land(table)
    assert screen.showing == Screen.TABLE
    assert all(words in screen.text for words in ("Storm", "Do this, then planeswalk."))
    assert [screen.stage.find(name) for name in ("roll", "End turn")] == [None, None]


@pytest.mark.parametrize("reduced", [False, True])
def test_doors_open_on_a_new_card_unless_motion_is_reduced(window, table, screen, reduced):
    screen.context.prefer(reduce_motion=reduced)
    table.sit(planes=stacked())
    card = screen.stage.find("plane").box
    table.host.submit(do.Planeswalk())
    table.wait(seconds=0.1, frame=0.05)
    at_first = colour_at(screen, (card.x + 20, card.y + 60))
    land(table)
    assert (colour_at(screen, (card.x + 20, card.y + 60)) == at_first) == reduced


def test_a_doubled_tap_on_planeswalk_neither_skips_a_phenomenon_nor_rolls(table, screen):
    table.sit(planes=stacked(FIRST, STORM, FLOOD))
    table.send(do.Planeswalk())
    table.wait(seconds=0.4)
    x, y = screen.pixel("Planeswalk")
    for expected in (FLOOD, PLANES[0]):
        for _tap in range(2):
            screen.touch((x - 40, y))
            table.wait(seconds=0.15, frame=0.05)
        land(table)
        assert (table.match.plane, table.match.rolls) == (expected, ())


def test_the_roll_button_leaves_a_phenomenon_once_there_was_time_to_read_it(table, screen):
    table.sit(planes=stacked(FIRST, STORM))
    table.press_roll(lands_on=Face.P)
    assert "or press the Roll button" in screen.text
    table.press("roll")
    assert "Resolve the phenomenon Storm first" in screen.text
    table.wait(seconds=2, frame=0.5)
    table.press("roll")
    table.press("roll")
    assert (table.match.plane, len(table.match.rolls)) == (PLANES[0], 1)


def test_a_card_makes_a_player_planeswalk_and_earlier_cards_are_looked_through(table, screen):
    table.sit(planes=stacked())
    screen.tap("Other rolls")
    assert screen.stage.find("Rotate") is None
    screen.tap("Planeswalk", "plane", "walk from reader", "plane")
    assert (table.match.plane.name, table.match.next_cost) == ("Plane C", 0)
    assert screen.stage.find("later") is None
    screen.tap("earlier", "earlier")
    assert all(words in screen.text for words in ("2 cards ago", "Rule of A."))
    assert screen.stage.find("earlier") is None
    screen.tap("close", "Undo")
    assert "Rule of B." in screen.text


def test_the_longest_card_can_be_read_to_its_end(table, screen):
    def shown():
        return set(screen.stage.pen.texts) - set(screen.stage.pen.cut_texts)

    lines = [f"L{number}" for number in range(90)]
    table.sit(planes=stacked(PlaneCard("Long", "\n".join(lines), "word " * 99 + "end.")))
    assert "Tap to read it all" in screen.text
    screen.tap("plane")
    read = set()
    while not any(line.endswith("end.") for line in read):
        assert not read.issuperset(shown()), "the pages have come round"
        read.update(shown())
        screen.tap("next page")
    assert read.issuperset(lines)


def test_a_card_that_is_only_a_name_points_to_the_real_one(table, screen):
    table.sit(planes=stacked(PlaneCard("Real card")))
    table.send(do.Roll(Face.C))
    assert "Do what the real card says." in screen.text


def test_planes_alone_say_nothing_of_the_sensor_or_of_turning(table, screen):
    table.sit(planes=stacked())
    screen.restart()  # the sensor has lost its zero
    table.turn_and_rest(degrees=90)
    table.press_roll(lands_on=Face.P)
    assert (screen.showing, screen.context.navigation.notice) == (Screen.TABLE, None)
    broken = PinsUnavailable("error", "No such device.", 17)
    with patch.object(table.electronics.source, "read", side_effect=broken):
        land(table)
        assert (table.scene.hardware.fault, screen.context.navigation.notice) == ("pins", None)


def test_with_both_the_rotation_and_the_card_are_seen_together(table, screen):
    table.sit(planes=stacked(FIRST, STORM, rotate=True))
    table.press_roll(lands_on=Face.C)
    assert all(words in screen.text for words in ("2 seats counter-clockwise", FIRST.chaos))
    table.turn_and_rest(degrees=180)
    table.press_roll(lands_on=Face.P)
    assert all(words in screen.text for words in ("1 seat counter-clockwise", STORM.text))
    table.turn_and_rest(degrees=90)
    table.wait(seconds=3, frame=0.5)
    screen.tap("Planeswalk")
    assert (table.match.plane, table.piles) == (PLANES[0], (3, 0, 1, 2))


@pytest.mark.parametrize("deck", [None, stacked(rotate=True)], ids=["turntable", "both"])
def test_other_rolls_open_as_soon_as_the_table_has_landed(table, screen, deck):
    table.sit(planes=deck)
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=90)
    assert screen.showing == Screen.ROTATION
    screen.key("o")
    table.wait(seconds=12, frame=2)  # the screen under the dialog goes by itself
    screen.key("c")
    assert [roll.face for roll in table.match.rolls] == [Face.P, Face.C]


def test_laid_flat_the_card_faces_the_turn_player_and_anyone_can_turn_it(window, table, screen):
    def top_of_the_card():
        """The edge that has the card's red picture, while the opposite one has its text."""
        box = screen.stage.find("plane").box.inset(14)
        x, y = box.centre
        edges = [(x, box.y), (box.x + box.w, y), (x, box.y + box.h), (box.x, y)]
        red = [colour_at(screen, at) == pytest.approx(RED, abs=9) for at in edges]
        names = ("top", "right", "bottom", "left")
        return [name for edge, name in enumerate(names) if red[edge] and not red[edge - 2]]

    keep_deck(table)
    screen.context.prefer(flat=True)
    table.sit(planes=stacked(PICTURED))
    assert top_of_the_card() == ["top"]
    table.send(do.EndTurn())  # to the player at the left
    assert top_of_the_card() == ["right"]
    screen.tap("turn", "turn", "turn")
    assert top_of_the_card() == ["bottom"]


def test_the_kiosk_turns_to_a_new_card_once_its_own_die_has_landed(window, table, screen):
    from tests.ui.television import kiosk_on

    keep_deck(table)
    feed = feeds.GameFeed(lambda: table.host.snapshot, table.host.now)
    table.sit(planes=stacked(FIRST, PICTURED))
    kiosk = kiosk_on(
        screen, table, pictures.WithPictures(feed, partial(read_picture, table.folder))
    )
    land(table)
    assert all(words in screen.text for words in (FIRST.text, FIRST.chaos, "Sora"))
    table.send(do.Roll(Face.P))
    assert "Pictured" not in screen.text
    land(table)
    assert colour_at(screen, (200, 80)) == pytest.approx(RED, abs=9)
    table.wait(seconds=12.5, frame=12.5)
    assert kiosk.page.kind == "tables"
    assert "Pile" not in screen.text
    table.send(do.Roll(Face.C))
    land(table)
    assert all(words in screen.text for words in ("Chaos!", "This card has no chaos ability."))


@pytest.mark.parametrize("rotate", [False, True], ids=["alone", "both"])
def test_every_starter_card_is_shown_whole_from_every_side(table, screen, rotate):
    from kaitenban_ui.screens.pictures import plane

    screen.context.prefer(flat=True)
    table.sit(planes=stacked(rotate=rotate))
    upright = screen.stage.find("plane").box
    table.send(do.EndTurn())
    turned = screen.stage.find("plane").box
    for written_in in ("en", "ja"):
        for card in decks.starter(written_in).cards:
            for box in (upright, turned._replace(w=turned.h, h=turned.w)):
                assert plane.fits(screen.stage.pen, box, plane.Look(card, chaos=True)), card.name


def test_an_events_table_plays_its_own_variant_and_the_hubs_kiosk_shows_the_card(table, screen):
    from tests.ui.television import television

    screen.context.prefer(variant="planes")
    with television(screen, table) as (hub, kiosk):
        for command in (do.NewEvent("Cup"), do.Enter(tuple(map(do.Arrival, NAMES[:4])))):
            hub.do(command)
        hub.do(do.SeatRound())
        welcome = hub.join(hub.keys.join_code(hub.event.id, 1))
        table.send(booking.start(table.scene, hub.assignment(1)))
        hub.hear(1, messages.seal(status_of(table.host.snapshot, welcome), welcome.password))
        land(table)
        for _page in kiosk_pages.pages(kiosk.edition.bulletin):
            if kiosk.page.kind != "feature":
                table.wait(seconds=12.5, frame=12.5)
        assert all(words in screen.text for words in ("Table 1", table.match.plane.text))


@pytest.mark.parametrize("chosen_by", ["--lang", "the button"])
def test_the_starter_deck_is_dealt_in_the_screens_language(table, screen, chosen_by):
    screen.context.prefer(variant="both", preset="")
    if chosen_by == "--lang":
        screen.close()
        screen.put_up(table_screens(table.parts, "ja", screen.stop, None, False))
    else:
        screen.tap("language")
    screen.tap("はじめる")
    assert set(table.match.planes.deck) == set(decks.starter("ja").cards)


def test_the_demos_picture_of_planes_has_everyone_in_play(tmp_path):
    seen = []
    with patch("kaitenban.demo.run.photograph", lambda table, *_: seen.append(table.host.scene)):
        save_screenshot(BOOK, Options(), "planes", tmp_path / "planes.png", None)
    match = seen[0].game.match
    assert [player.place for player in match.players] == [None] * 4
    assert match.plane.chaos


def test_the_demo_deals_in_its_own_language_and_plays_on_past_a_phenomenon():
    now = 0.0
    with virtual_table(BOOK, "ja", Random(1), lambda: now) as (table, parts):
        host, seen = table.host, []
        host.revise(partial(replace, variant="planes"))
        autoplayer = Autoplayer(host, parts, Random(1))
        while not any(card.phenomenon for card in seen) and now < 3600:
            now += 0.05
            autoplayer.step()
            host.step()
            seen = match.planes.earlier if (match := host.scene.game.match) else []
    assert any(card.phenomenon for card in seen)
    assert {card.name for card in seen} <= {card.name for card in decks.starter("ja").cards}
