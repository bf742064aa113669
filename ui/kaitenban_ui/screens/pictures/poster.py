"""The PNG pictures that an export writes: the board and the champion."""

from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.screens.pictures import champion, scores
from kaitenban_ui.screens.pictures.board import BoardPicture
from kaitenban_ui.screens.toolkit import Box, Pen, colours
from kaitenban_ui.screens.toolkit.display import DrawPng
from kaitenban_ui.views.story.story_champion import ChampionStory, champion_story
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.sugoroku import standings

SCALE = 2
SHEET = Box(0, 0, 800, 480)
WIDE_SHEET = Box(0, 0, 800, 450)


def picture_files(
    draw_png: DrawPng, campaign: Campaign, date: int | None, by_person: bool = True
) -> dict[str, bytes]:
    """What an export holds: the board, and the champion once there is one.

    `by_person` names the last game's players; an event has too many, and names factions.
    """
    files = {"board.png": draw_png(SHEET, SCALE, lambda pen: _board_and_standings(pen, campaign))}
    if campaign.champions:
        teams = Lineup.latest(campaign).teams if by_person else {}
        files["champion.png"] = champion_poster(draw_png, champion_story(campaign, teams, date))
    return files


def champion_poster(draw_png: DrawPng, story: ChampionStory) -> bytes:
    """The champion's picture as a PNG, at 16:9, which social sites show uncropped."""
    return draw_png(WIDE_SHEET, SCALE, lambda pen: champion.draw(pen, WIDE_SHEET.inset(10), story))


def _board_and_standings(pen: Pen, campaign: Campaign) -> None:
    position = campaign.position
    picture, side = SHEET.inset(10).left(460, gap=12)
    drawing = BoardPicture(pen, picture)
    drawing.draw(position, campaign.turns)
    drawing.pieces(position, position)
    title, side = side.top(70)
    pen.text(campaign.name or "廻り双六", title, 30, colours.GOLD)
    for faction, card in zip(standings.standings(position), side.rows(4), strict=True):
        pen.panel(card, colours.PANEL, colours.GOLD if faction in campaign.champions else None)
        top, rest = card.inset(10, 4).top(54, gap=0)
        scores.row(pen, top, position, faction, "")
        scores.bar(pen, rest.top(12)[0], position, faction)
