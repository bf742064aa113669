"""What an organiser does at their pages, a step at a time."""

from tests.app.event.shop import places
from tests.app.web.test_afternoon import choose_places

PHONE, LAPTOP = (390, 844), (1280, 800)


def begin(shop, **settings):
    shop.submit("settings", "event_settings", ended="1")
    shop.submit("settings", "event", **{"rounds": 3, "ties": "shared", **settings})


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def answer(page, yes):
    """Answers the next question, and gives the list that will hold its words."""
    asked = []
    page.once(
        "dialog", lambda box: (asked.append(box.message), box.accept() if yes else box.dismiss())
    )
    return asked


def report(shop, *tables):
    for table in tables:
        seats = len(shop.game.event.rounds[-1][table - 1].players)
        shop.submit("round", "report", {"table": table}, **places(*range(1, seats + 1)))


def fill_in(desk, table, order, number=1):
    card = desk.locator(f"#pod-{number}-{table}")
    card.locator("summary").click()
    choose_places(card, order)
    return card


def names(shop):
    return [each.name for each in shop.game.event.entrants if not each.removed]
