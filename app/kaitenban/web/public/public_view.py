"""The one gate for requests without a key. Their routes are given this, and never the `Site`."""

import time

from msgspec.structs import replace

from kaitenban.club.reader import read_club
from kaitenban.scoreboard import bulletins
from kaitenban.system.stale import Stale
from kaitenban.web import visitors
from kaitenban.web.site import Site
from kaitenban_engine.game import Game
from kaitenban_engine.names import check_name
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.secrets import without_secrets
from kaitenban_ui.state.bulletin import Bulletin, Edition
from kaitenban_ui.state.club import Club, name_id
from kaitenban_ui.views.event import booking, checkin
from kaitenban_ui.views.story.story_reasons import Why

CLUB_SECONDS = 30.0


class PublicView:
    """All that anyone who can reach the server may read or do. It gives out nothing secret."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._club_read: tuple[Club, float] | None = None
        self.feed, self.links = site.feed, site.links

    def address(self) -> str | None:
        """Where phones find the pages, if they can."""
        return self._site.address() if self._site.lan else None

    def game(self, edition: Edition) -> Game:
        """The table's match and the campaign, as far as this edition of the scoreboard has them."""
        own, bulletin = self._site.table.scene.game, edition.bulletin
        match, booked = own.match, own.match and own.match.booking
        if edition.event and not (booked and booked.event == edition.event.id):
            match = None
        campaign = bulletin.board
        if bulletin.campaign is None and own.campaign and not own.event:
            campaign = without_secrets(own.campaign)  # it is not the one being played
        return Game(match and self._site.forgotten.hide_in_match(match, edition.event), campaign)

    def why_at_event(self, faction: Faction) -> Why | None:
        """The reasons for a stake in the event that this table has joined."""
        return booking.why(self._site.table.scene, faction)

    def club(self) -> Club | None:
        """The club, if its owner has shared it. Raises a `Problem` if it cannot be read."""
        return read_club(self._site.data) if self._site.table.scene.preferences.club_page else None

    def last_event(self) -> Bulletin | None:
        """The event that has ended, unless its standings were hidden."""
        game = self._site.runner.hub.game if self._site.runner else None
        if not (game and game.event and game.event.ended and self._site.links().results):
            return None
        event = self._site.forgotten.hide_in_event(game.event)
        return bulletins.of_event(replace(game, event=event), {}, (), ())

    def check_in_offer(self) -> checkin.CheckInOffer | None:
        """What the check-in page shows, if an event is on."""
        if (hub := visitors.hub_of(self._site)) is None:
            return None
        game, record = hub.game, hub.attendance.record
        assert game.event and game.campaign
        names = None
        if record.is_open:
            gone = self._site.forgotten.ids(game.event)
            listed, club = checkin.choices(game.event, record, self._regulars())
            names = checkin.Choices([each for each in listed if name_id(each) not in gone], club)
        return checkin.CheckInOffer(game.campaign.name, game.event.sugoroku, names)

    def has_checked_in(self, phone: str | None) -> bool:
        return visitors.hub_of_player(self._site, phone) is not None

    def check_in(self, phone: str, name: str, faction: Faction | None, was_listed: bool) -> None:
        """Claim or enter a name, or raise a `Refusal`. A regular keeps their usual faction."""
        if (hub := visitors.hub_of(self._site)) is None:
            raise Stale
        if was_listed and hub.attendance.entered().find(name) is None:
            raise Stale
        check_name(name)
        person = self._regulars().called(name)
        hub.attendance.check_in(phone, name, faction, person.faction if person else None)

    def _regulars(self) -> Club:
        """The club, if it is shared and the organiser offers it. Pages poll, so it is cached."""
        site, hub = self._site, visitors.hub_of(self._site)
        if not (
            hub and hub.attendance.record.offers_club and site.table.scene.preferences.club_page
        ):
            return Club()
        if self._club_read is None or time.monotonic() - self._club_read[1] > CLUB_SECONDS:
            self._club_read = (site.club_or_empty(), time.monotonic())
        return self._club_read[0]
