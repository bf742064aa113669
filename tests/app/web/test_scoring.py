"""The organiser's page and the command line choose crown scoring first."""

from tests.app.event.shop import form_in


def test_an_event_has_crown_scoring_unless_basic_is_chosen(shop):
    assert shop.game.campaign.scoring == "crown"
    shop.submit("settings", "event_settings", ended="true")
    page = shop.organiser.get("/organiser/settings").text
    assert '<option value="crown" selected>' in page
    shop.organiser.post("/organiser/settings", data=form_in(page, "event") | {"scoring": "basic"})
    assert shop.game.campaign.scoring == "basic"
