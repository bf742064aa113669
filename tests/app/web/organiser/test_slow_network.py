"""A page shows before its script arrives, and what is filled in meanwhile still counts."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.app.event.shop import until
from tests.app.web.organiser.desk import LAPTOP, fill_in, report, tap


@contextmanager
def reloaded_without_script(page):
    held = []
    page.route("**/forms.js", lambda request: held.append(request), times=1)
    page.reload(wait_until="commit")
    yield
    held.pop().continue_()
    page.wait_for_load_state()


def test_a_column_chosen_before_the_script_is_previewed(desk_at):
    desk = desk_at("players")
    desk.locator("textarea:visible").fill("Name\tNote\nAoi\tBlue\nRen\tLotus")
    tap(desk, "Preview")
    expect(desk.locator("#new")).to_contain_text("Aoi")
    with reloaded_without_script(desk):
        desk.get_by_label("Names' column").select_option("2")
    expect(desk.locator("#new")).to_contain_text("Lotus")


def test_a_result_ticked_before_the_script_is_kept_when_the_round_closes(shop, desk_at):
    shop.seat()
    desk = desk_at("round", LAPTOP)
    with reloaded_without_script(desk):
        card = fill_in(desk, 1, (2, 1, 3, 4))
    report(shop, 2)
    shop.close_round()
    shop.submit("round", "seat")
    expect(desk.locator("#pod-2-1")).to_be_visible()
    expect(desk.locator("#pod-1-2")).to_be_hidden()
    card.get_by_role("button", name="Save").click()
    until(lambda: shop.pod(1, 1).places == (2, 1, 3, 4))
