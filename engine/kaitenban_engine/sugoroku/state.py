"""What a campaign is at one moment."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from kaitenban_engine.rules import Battles, RankRules, Rules, Scoring, games_in
from kaitenban_engine.sugoroku.board import AREA_OF, FACTIONS, PIECES, Faction
from kaitenban_engine.sugoroku.events import FULL_LIFE, Adjusted, Encounter, Event
from kaitenban_engine.sugoroku.roster import NAMELESS, Character, Rank, Role, Roster

Places = dict[Faction, int]
"""The finishing order of a round. A faction that had no player is absent."""


class Visit(Struct, frozen=True):
    """A piece that has moved and waits for its encounter, or for its duel with `rival`."""

    piece: str
    rival: Faction | None = None


class TeamBattle(Struct, frozen=True):
    """A team battle in progress."""

    prize: str | None
    teams: dict[Faction, tuple[int, ...]]
    """In order of seeding."""
    winners: tuple[Faction, ...] = ()
    beaten: tuple[int, int] = (0, 0)
    lives: tuple[int, int] = (FULL_LIFE, FULL_LIFE)
    """Both are for the tie in progress: the attackers', then the defenders'."""


class Position(Struct):
    """The board and its characters.

    The rules change a copy in place, which keeps playing out many rounds cheap.
    """

    points: dict[Faction, int]
    steps: dict[str, int]
    keepers: dict[str, int]
    guests: list[int]
    pool: list[int]
    reserves: dict[Faction, tuple[int, ...]]
    """The longest-serving first."""
    levels: dict[int, int]
    """A character that is not listed is at Lv1."""
    stars: dict[int, int] = field(default_factory=dict)
    partners: dict[Faction, int] = field(default_factory=dict)
    owners: dict[str, Faction] = field(default_factory=dict)
    guards: dict[str, int] = field(default_factory=dict)
    fatigued: tuple[int, ...] = ()
    nameless: int = 0
    turn: int = 1
    phase: int = 0
    visits: tuple[Visit, ...] = ()
    team: TeamBattle | None = None
    encounter: Encounter | None = None
    over: bool = False

    def copy(self) -> "Position":
        parts = {name: getattr(self, name) for name in self.__struct_fields__}
        return replace(
            self,
            **{name: part.copy() for name, part in parts.items() if type(part) in (dict, list)},
        )

    def level(self, character: int) -> int:
        return self.levels.get(character, 1)

    def square_of(self, piece: str) -> str:
        return PIECES[piece].square(self.steps[piece])

    def land(self, faction: Faction) -> int:
        return sum(owner == faction for owner in self.owners.values())

    def held_in_area(self, square: str) -> int:
        """How many squares of its area this square's owner holds. A crossing has no area."""
        owner = self.owners[square]
        return sum(self.owners.get(each) == owner for each in AREA_OF.get(square, ()))


class Appearance(Struct, frozen=True, omit_defaults=True):
    """One person's part in a round's card game."""

    name: str
    faction: Faction | None
    place: int
    rolls: int
    mana: int
    person: str | None = None
    """The club's id for them, if they were picked from it."""
    commander: str = ""


class Round(Struct, frozen=True):
    """One card game and the turns it decides, open until it has places.

    A campaign that card games do not decide has a round for each turn, with events alone.
    """

    before: Position
    pips: tuple[tuple[int, ...], ...] = ()
    places: Places | None = None
    events: tuple[Event, ...] = ()
    players: tuple[Appearance, ...] = ()
    crown: Faction | None = None
    """Under crown scoring, the faction that was alone in the lead as the round opened."""
    doubled: bool = False
    """Under crown scoring, whether it opened as the last round."""


class Campaign(Struct, frozen=True):
    """One game of the sugoroku: its rules, its board and all its rounds."""

    name: str
    rules: Rules
    roster: Roster
    battles: Battles
    turns: int
    turns_per_game: int
    seed: str
    position: Position
    rounds: tuple[Round, ...] = ()
    adjustments: tuple[Adjusted, ...] = ()
    scoring: Scoring = "basic"
    """Its place points and keeper's points are already in `rules.link` and `rules.points`."""
    prize_orders: dict[int, tuple[str, ...]] = {}
    """Only in a copy with no seed: by turn, the open round's shuffles for a team battle."""
    shares_ties: bool = False
    """Whether factions that tie share their places' points, and pay each other nothing."""

    def earned(self, places: Places, faction: Faction) -> int:
        """The points for a faction's place in the latest round. `places` gives ties the worse."""
        place, table = places[faction], self.rules.link.place_points
        spanned = [*places.values()].count(place) if self.shares_ties else 1
        times = self.rules.crown.last_round_times if self.rounds[-1].doubled else 1
        return sum(table[place - spanned : place]) // spanned * times

    @property
    def crown(self) -> Faction | None:
        """The faction that wears the crown in the open round."""
        return self.rounds[-1].crown if self.open_round else None

    def character(self, number: int) -> Character:
        return self.roster[number] if number < len(self.roster) else NAMELESS

    def rank_rules(self, number: int) -> RankRules:
        rank = self.character(number).rank
        return self.rules.ranks[Rank.B_PLUS if rank == Rank.UNKNOWN else rank]

    def shown_rank(self, number: int) -> Rank:
        """The rank that may be told. A guest's is a secret until the end."""
        character = self.character(number)
        secret = character.role == Role.GUEST and not self.position.over
        return Rank.UNKNOWN if secret else character.rank

    @property
    def games(self) -> int:
        return games_in(self.turns, self.turns_per_game)

    @property
    def settled(self) -> int:
        """How many rounds have a result."""
        return sum(each.places is not None for each in self.rounds)

    @property
    def open_round(self) -> int | None:
        """The number, from 1, of the round that waits for its card game."""
        waits = self.battles == "table" and self.rounds and self.rounds[-1].places is None
        return len(self.rounds) if waits else None

    @property
    def expects(self) -> Literal["move", "fight", "round", "result"] | None:
        if self.position.over:
            return None
        if self.battles == "table":
            return "result" if self.open_round else "round"
        return "fight" if self.position.encounter else "move"

    @property
    def champions(self) -> list[Faction]:
        """Once it is over, those with most points, then land, of the factions that played."""
        if not self.position.over:
            return []
        played = {faction for each in self.rounds for faction in each.places or ()}
        scores = {
            faction: (self.position.points[faction], self.position.land(faction))
            for faction in FACTIONS
            if faction in played or self.battles != "table"
        }
        return [faction for faction, score in scores.items() if score == max(scores.values())]
