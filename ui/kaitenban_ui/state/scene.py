"""All that the screens are told, and all that they may ask for."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from kaitenban_engine import commands as do
from kaitenban_engine.action import Action, LogLine
from kaitenban_engine.game import Game
from kaitenban_engine.match.state import Face, Piles
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_engine.rules import Rules, Scoring
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.events import Event as LedgerItem
from kaitenban_engine.sugoroku.state import Campaign, Position
from kaitenban_ui.state.appliance import ApplianceState
from kaitenban_ui.state.club import Club, Decision
from kaitenban_ui.state.decks import Deck
from kaitenban_ui.state.fighting_game import FightingGame, FightingGameControls
from kaitenban_ui.state.hardware import Calibrating, CalibrationTap, HardwareSettings, PinFault
from kaitenban_ui.state.network import NetworkState, SeatKeys
from kaitenban_ui.state.preferences import Preferences

TUMBLE_SECONDS = 0.8

PushButton = Literal["roll", "end_turn"]
Job = Literal[
    "backup",
    "event_backup",
    "network",
    "web",
    "hub",
    "feed",
    "stakes",
    "chances",
    "club",
    "appliance",
]
"""Work that is done in the background, and may fail there."""

Store = Literal["safe", "at_risk", "failing"]
"""How safe the saved games are. A browser may delete them after a week, or take none at all."""


class Sensing(Enum):
    """What the sensor knows of the table's position."""

    NONE = auto()
    TRACKING = auto()
    UNZEROED = auto()
    """The encoder counts, but does not know where the table was when it began to."""
    DISAGREES = auto()
    """Someone confirmed a position that the encoder does not see."""
    FAILED = auto()

    @property
    def trusted(self) -> bool:
        """Whether the sensor confirms a rotation. If not, a player does."""
        return self in (Sensing.TRACKING, Sensing.DISAGREES)


Fault = Literal["pins", "unplugged", "firmware", "magnet", "one_wire", "silent"]


class Throw(Struct, frozen=True):
    """The latest roll of the die, for its animation."""

    at: float
    face: Face | None
    """`None` while the button is still down: nothing has been rolled yet."""

    def tumbling(self, now: float) -> bool:
        return self.face is None or now < self.at + TUMBLE_SECONDS


class Landing(Struct, frozen=True):
    """The latest rotation to be completed, for its animation."""

    at: float
    turn: int
    piles_before: Piles


class Stride(Struct, frozen=True):
    """One move or fight of a campaign that is played step by step."""

    at: float
    before: Position
    events: tuple[LedgerItem, ...]


class Refused(Struct, frozen=True):
    """Why the latest thing that was asked for did not happen. With no `code`, it is a `Problem`."""

    at: float
    code: Code | None
    message: str
    cause: str = ""
    subject: str = ""

    @classmethod
    def of(cls, refusal: Refusal, at: float) -> "Refused":
        return cls(at, refusal.code, str(refusal), refusal.cause, refusal.subject)


class Playback(NamedTuple):
    """How a simulated campaign's steps are being shown."""

    speed: int = 1
    playing: bool = False
    """Whether the table takes each next step by itself."""
    held: bool = False
    """Whether something covers the fights on the table's screen, so that Play waits."""
    shown: float = 0.0
    shown_at: float = 0.0
    """When `shown` seconds of the latest step had been shown."""


class Animations(NamedTuple):
    """What the latest action set in motion, and when. A restart forgets it."""

    throw: Throw | None = None
    landing: Landing | None = None
    misplaced_by: Literal["hand", "undo", "redo"] | None = None
    """Why the table is not where it should be, with no rotation pending."""
    planeswalked_at: float | None = None
    """When a player planeswalked with no roll."""
    ended_at: float | None = None
    stride: Stride | None = None


class HardwareState(NamedTuple):
    """A table's sensor and pins, as they now are."""

    sensing: Sensing = Sensing.NONE
    fault: Fault | None = None
    pin_fault: PinFault | None = None
    """The cause, when the fault is "pins"."""
    resting_angle: float | None = None
    """Where the sensor sees the table resting; `None` while it turns, or with no sensor."""
    sensor: Literal["pins", "encoder", "as5600", "phone"] | None = None
    settings: HardwareSettings | None = None
    """`None` where they cannot be changed, as in the demo."""
    calibrating: Calibrating | None = None


class RecordsState(NamedTuple):
    """The answers to what was asked of `RecordControls`."""

    keeps_files: bool = False
    store: Store = "safe"
    campaigns: dict[int, Campaign] | None = None
    campaign_dates: Mapping[int | None, int] = {}
    club: Club | None = None
    written: str | None = None
    """Where the latest export or backup went."""
    writes: int = 0
    """How many there have been, since the same place may be written twice."""


class Scene(NamedTuple):
    """All that a table's screens are told. Times are seconds of play, as `Table.now`."""

    game: Game
    rules: Rules
    preferences: Preferences
    default_scoring: Scoring = "crown"
    undoable: Action | None = None
    redoable: Action | None = None
    log: tuple[LogLine, ...] = ()
    acted: int = 0
    """How many things players have done since the program started."""
    refused: Refused | None = None
    animations: Animations = Animations()
    playback: Playback = Playback()
    sugoroku_in_view: bool = False
    """Whether the screen and the Roll button play a campaign's own fights, not the card game."""
    match_id: int | None = None
    date: int | None = None
    """When the match began, in Unix time, if the clock could be trusted."""
    campaign_id: int | None = None
    chances: dict[Faction, float] | None = None
    records: RecordsState = RecordsState()
    decks: tuple[Deck, ...] = ()
    """The club's own plane decks."""
    pictures: Mapping[str, bytes] = {}
    """By `PlaneCard.picture`, the JPEG of each card in the match's deck that has one."""
    failed_jobs: tuple[Job, ...] = ()
    hardware: HardwareState = HardwareState()
    network: NetworkState | None = None
    fighting_game: FightingGame = FightingGame()
    seat_keys: SeatKeys = SeatKeys()
    power: Literal["on", "held", "off", "restart"] | None = None
    """`None` on a machine that is not ours to shut down. It is held while both buttons are."""
    appliance: ApplianceState | None = None

    def with_appliance(self, **changes: Any) -> "Scene":
        return self._replace(appliance=(self.appliance or ApplianceState())._replace(**changes))


class RecordControls(Protocol):
    """The club, past campaigns, exports and backups, as a screen asks for them."""

    def list_campaigns(self) -> None: ...

    def export(self, files: Mapping[str, bytes]) -> None: ...

    def read_club(self) -> None: ...

    def decide(self, decision: Decision) -> object:
        """Rename, merge or forget people."""

    def export_club(self, files: Callable[[Club], Mapping[str, bytes]]) -> None: ...

    def back_up(self) -> None: ...


class Table(Protocol):
    """A table as screens and web pages reach it.

    It has one door for commands and one for everything else. Neither blocks: the future ends with
    the scene that shows the change, or with a `Refusal`. A `quiet` refusal is kept off the table's
    screen, for a sender that shows it elsewhere.
    """

    @property
    def scene(self) -> Scene: ...

    def now(self) -> float: ...

    def submit_chosen(
        self, choose: Callable[[Scene], Sequence[do.Command]], quiet: bool = False
    ) -> Future[Scene]:
        """Carry out the commands that `choose` picks in its turn, as far as the first refusal."""

    def update(self, change: Callable[[Scene], Scene], quiet: bool = False) -> Future[Scene]:
        """Change the scene as it is in its turn. New preferences and seat keys are saved."""

    def submit(self, *commands: do.Command) -> Future[Scene]:
        return self.submit_chosen(lambda _scene: commands)

    def revise(
        self, change: Callable[[Preferences], Preferences], quiet: bool = False
    ) -> Future[Scene]:
        """`update`, for the preferences alone."""
        return self.update(lambda now: now._replace(preferences=change(now.preferences)), quiet)


class TableControls(Table, Protocol):
    """A `Table`, with what only its own screen may reach."""

    @property
    def records(self) -> RecordControls: ...

    @property
    def fighting_game(self) -> FightingGameControls: ...

    def angle(self) -> float | None:
        """The table's live angle counter-clockwise, if a sensor knows it."""

    def line_up(self) -> None:
        """The real table stands as the screen draws it: move the sensor's zero to agree."""

    def refit(self, settings: HardwareSettings) -> None: ...

    def calibrate(self, tap: CalibrationTap) -> None: ...


class DemoParts(Protocol):
    """The hardware that the demo draws on screen."""

    def turn(self, degrees: float) -> None: ...

    def hold(self, button: PushButton, down: bool) -> None: ...
