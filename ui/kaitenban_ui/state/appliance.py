"""A Pi that boots into the game: what its own screen is told of it, and may ask of it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple, Protocol

Security = Literal["open", "password", "wpa3", "unsupported"]
WifiFailure = Literal[
    "password", "not_found", "no_address", "no_answer", "own", "country", "system"
]
StickTrouble = Literal["pulled", "read_only", "full", "failed"]
Purpose = Literal["restore", "update", "deck", "roster", "players"]
"""What a file on the stick is wanted for."""
Task = Literal["back_up", "report", "ring", "usual_roster", "firmware"]


class WifiNetwork(NamedTuple):
    """A network that is in reach, or remembered. Its `ssid` need not be text."""

    ssid: bytes
    security: Security = "password"
    strength: int | None = None
    """Of 100. `None` if it is out of reach."""
    is_saved: bool = False

    @property
    def name(self) -> str:
        text = self.ssid.decode(errors="replace")
        return "".join(each if each.isprintable() else " " for each in text)


class OwnNetwork(NamedTuple):
    """The network that the table makes."""

    name: str
    password: str


class Wifi(NamedTuple):
    """The radio, as it now is."""

    state: Literal["no_radio", "no_country", "idle", "busy", "joined", "own"] = "no_radio"
    joined: WifiNetwork | None = None
    own: OwnNetwork | None = None
    """While it is up."""
    networks: tuple[WifiNetwork, ...] = ()
    failure: WifiFailure | None = None
    is_searching: bool = False
    """A network can be chosen meanwhile, and is joined once the search ends."""


class Country(NamedTuple):
    """A country, with its English name and its time zones."""

    code: str
    name: str
    zones: tuple[str, ...]


class OfferedFile(NamedTuple):
    """A file that can be chosen, with the words by which a person knows it."""

    path: str
    label: str
    detail: str = ""


class Outcome(NamedTuple):
    """What became of the latest request. With an `action`, it is a question."""

    text: str
    is_fault: bool = False
    action: str = ""
    """The label of the button that goes ahead."""
    files: tuple[OfferedFile, ...] = ()
    """The files to choose from, for `purpose`."""
    purpose: Purpose | None = None


class CheckLine(NamedTuple):
    """One of `doctor`'s findings."""

    verdict: Literal["ok", "note", "FAULT"]
    text: str


class LivePins(NamedTuple):
    """The inputs at this moment. Lines are named as in a trace: A, B, Z, R and E."""

    levels: Mapping[str, int]
    counts: int
    lost: int


class ApplianceState(NamedTuple):
    """All that the screen is told of the machine."""

    version: str = ""
    is_first_start: bool = False
    wifi: Wifi = Wifi()
    has_stick: bool = False
    stick_trouble: StickTrouble | None = None
    """Why the latest automatic backup, or export, did not reach the stick."""
    has_own_roster: bool = False
    knows_the_date: bool = True
    outcome: Outcome | None = None
    findings: tuple[CheckLine, ...] = ()
    watches_pins: bool = False
    """Whether the pins are on show, so that the buttons play nothing."""
    backup_code: str | None = None
    """The code by which a phone downloads a backup, for as long as the screen shows it."""


class WifiControls(Protocol):
    """What a screen may ask of the radio. Nothing blocks; results arrive in a new scene."""

    def countries(self) -> list[Country]: ...

    def set_country(self, code: str, zone: str) -> None: ...

    def scan(self) -> None:
        """Look for networks. The table's own goes down meanwhile, as there is one radio."""

    def join(self, network: WifiNetwork, password: str | None) -> None:
        """With no `password`, a saved network uses the one that it has."""

    def forget(self, network: WifiNetwork) -> None: ...

    def use_own(self, on: bool) -> None: ...


class ApplianceControls(Protocol):
    """What a screen may ask of the machine. Each request ends in an `Outcome`."""

    @property
    def wifi(self) -> WifiControls: ...

    def pins(self) -> LivePins | None: ...

    def on_shown(self) -> None:
        """The first frame is on the screen."""

    def end_first_start(self) -> None: ...

    def list_files(self, purpose: Purpose) -> None: ...

    def examine(self, purpose: Purpose, path: str) -> None:
        """Read a file, and ask whether to use it."""

    def go_ahead(self, question: Outcome) -> None: ...

    def do(self, task: Task) -> None: ...

    def check(self) -> None: ...

    def set_date(self, when: datetime) -> None: ...

    def become_kiosk(self, hub: str | None) -> None:
        """Start again as a kiosk that shows this `hub`, or that runs the event itself."""
