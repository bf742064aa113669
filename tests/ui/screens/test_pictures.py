"""The pictures that an export holds."""

from io import BytesIO

from PIL import Image

from kaitenban_engine import commands as do
from kaitenban_ui.art import palette


def test_an_ended_campaign_exports_its_champion_in_that_beasts_colour(table):
    from kaitenban_ui.screens.pictures.png import draw_png
    from kaitenban_ui.screens.pictures.poster import picture_files

    table.send(do.NewCampaign(preset="evening", battles="simulated", seed=1))
    assert list(picture_files(draw_png, table.scene.game.campaign, None)) == ["board.png"]
    while not table.scene.game.campaign.position.over:
        table.send(do.Advance("turn"))
    campaign = table.scene.game.campaign
    picture = Image.open(BytesIO(picture_files(draw_png, campaign, None)["champion.png"])).convert(
        "RGB"
    )
    counts = {colour: count for count, colour in picture.crop((0, 0, 700, 560)).getcolors(1 << 24)}
    areas = {
        faction: counts.get(tuple(round(255 * part) for part in colour), 0)
        for faction, colour in palette.FACTION.items()
    }
    assert picture.size == (1600, 900)
    assert [faction for faction, area in areas.items() if area > 20_000] == campaign.champions
