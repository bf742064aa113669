"""Set-up's regulars and the Club screen, by touch."""

from kaitenban_engine import commands as do
from tests.app.club.test_people import finish


def seated(table):
    return [(each.name, each.faction) for each in table.match.players]


def type_name(screen, name):
    screen.type(name)
    screen.tap("Done")


def test_a_regular_comes_back_with_their_faction_and_deck(table, screen):
    finish(table, "Ken", "Yui")
    decks = {"formats": ("dmedh", "duel_party"), "commanders": ("", "Bolshack")}
    finish(table, "Aoi", "Ren", factions=("genbu", "byakko"), **decks)
    screen.restart()
    screen.tap("menu", "New game", "name 0")
    offered = [each.name for each in screen.stage.pen.targets if each.name.startswith("person ")]
    assert offered == ["person Aoi", "person Ren", "person Ken", "person Yui"]
    screen.tap("person Ren", "Games", "Card game only", "Start")
    ren = table.match.players[0]
    assert (ren.faction, ren.format_name, table.match.cards[0].name) == (
        "byakko",
        "duel_party",
        "Bolshack",
    )
    assert len({faction for _name, faction in seated(table)}) == 4


def test_a_taken_name_is_asked_about_and_a_namesake_is_told_apart(table, screen):
    finish(table, "Ren", "Aoi")
    screen.tap("menu", "New game")
    for seat, answer in enumerate(("The same person", "Someone else")):
        screen.tap(f"name {seat}", "Type a name")
        type_name(screen, "ren")
        screen.tap(answer)
    assert [each.name for each in table.scene.preferences.seats[:2]] == ["Ren", "ren (2)"]


def test_an_invisible_name_is_explained(table, screen):
    screen.tap("name 0")
    type_name(screen, "\u200b")
    assert "can be seen" in screen.text
    assert table.scene.preferences.seats[0].name == ""


def test_a_fifth_player_shares_a_faction_only_by_choosing_to(table, screen):
    screen.tap("+ Add a player")
    assert table.scene.preferences.seats[4].faction is None
    assert "averaged" not in screen.text
    screen.tap("faction 4", "suzaku", "Share it")
    assert table.scene.preferences.seats[4].faction == "suzaku"
    assert "Places averaged" in screen.text


def test_people_keep_their_factions_when_they_change_seats_between_games(table, screen):
    screen.context.prefer(intro_seen=True)
    screen.tap("name 0")
    type_name(screen, "Aoi")
    screen.tap("Start", "Start game 1")
    assert table.scene.game.campaign.scoring == "crown"
    table.send(do.Eliminate((1, 2, 3)))
    screen.tap("menu", "New game", "move 0", "Start", "Start game 2")
    assert seated(table)[:2] == [("Player 1", "seiryu"), ("Aoi", "genbu")]


def test_basic_scoring_can_be_chosen(table, screen):
    screen.tap("More", "Scoring", "Basic scoring", "Start")
    assert table.scene.game.campaign.scoring == "basic"


def test_people_are_renamed_merged_and_forgotten_on_the_club_screen(table, screen):
    finish(table, "Ren", "Aoi")
    finish(table, "蓮", "Aoi")
    screen.tap("menu", "Club", "People", "person Ren", "Merge", "person Aoi")
    assert "have shared a table" in screen.text
    screen.tap("Merge", "person 蓮", "Merge")
    table.wait(seconds=0.4, frame=0.2)
    screen.tap("person 蓮", "Rename", "Delete", "Done")
    assert table.scene.refused.cause != "empty_name"  # an empty name changes nothing
    screen.tap("Rename")
    type_name(screen, "Renji")
    assert "Renji" in screen.text
    assert "Won 2 of 2" in screen.text
    screen.tap("Forget", "Forget")
    assert [each.name for each in table.scene.records.club.people] == ["Aoi"]
