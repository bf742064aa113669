"""Applying `kaitenban event`'s options to an event that has already begun."""

import click
from msgspec import Struct

from kaitenban.cli.options import typed_options
from kaitenban.event.hub import Hub
from kaitenban.system.problem import Problem
from kaitenban_engine import commands as do
from kaitenban_engine.game import Rulebook
from kaitenban_engine.rules import with_crown_points

NOTE = "event_options"
CHANGEABLE = {"--rounds", "--minutes", "--hide-standings", "--final"}
CHANGEABLE_UNTIL_SEATED = {"--pairing", "--ties"}


class TypedOptions(Struct, frozen=True):
    """The note of the options that `event` was last run with, each with its value as text."""

    values: dict[str, str] = {}


def new_options(hub: Hub) -> set[str]:
    """The options typed now that were not typed, with the same values, the last time."""
    with hub.reading() as session:
        last = session.journal.note(NOTE, TypedOptions) or TypedOptions()
    return {option for option, value in typed_options().items() if last.values.get(option) != value}


def save_options(hub: Hub) -> None:
    with hub.reading() as session:
        session.journal.save_note(NOTE, TypedOptions(typed_options()))


def apply_options(hub: Hub, wanted: do.NewEvent, book: Rulebook) -> None:
    """Change the event to match the typed options, or raise a `Problem` and change nothing.

    An option repeated from the last run was applied then, so a restart does not undo what the
    organiser has changed since. Standings are hidden in any case: they cannot be unseen.
    """
    differing = _differing(hub, wanted, book) & typed_options().keys()
    changes = differing & (new_options(hub) | {"--hide-standings"})
    is_seated = bool(hub.event and hub.event.rounds)
    if fixed := sorted(changes - CHANGEABLE - (set() if is_seated else CHANGEABLE_UNTIL_SEATED)):
        raise Problem(
            f"The event has begun with another {', '.join(fixed)}. "
            "Leave that out to go on with it, or add --new to begin another."
        )
    if changes:
        hub.do(
            do.ConfigureEvent(
                rounds=wanted.rounds if "--rounds" in changes else None,
                minutes=wanted.minutes if "--minutes" in changes else None,
                hide_standings=True if "--hide-standings" in changes else None,
                final=True if "--final" in changes else None,
                pairing=wanted.pairing if "--pairing" in changes else None,
                ties=wanted.ties if "--ties" in changes else None,
            )
        )
        click.echo(f"Applied to it: {', '.join(sorted(changes))}.")
    if kept := sorted(differing - changes):
        click.echo(f"Changed since this command was last run, and left so: {', '.join(kept)}.")


def _differing(hub: Hub, wanted: do.NewEvent, book: Rulebook) -> set[str]:
    """The options whose values are not the event's."""
    event, campaign = hub.event, hub.game.campaign
    assert event and campaign
    agrees = {
        "--name": wanted.name == campaign.name,
        "--rounds": wanted.rounds == campaign.games - event.ends_with_final,
        "--final": wanted.final == event.ends_with_final,
        "--minutes": wanted.minutes == event.minutes,
        "--hide-standings": wanted.hide_standings == event.hide_standings,
        "--scoring": wanted.scoring == campaign.scoring,
        "--pairing": wanted.pairing == event.pairing,
        "--ties": wanted.ties == event.ties,
        "--no-sugoroku": wanted.sugoroku == event.sugoroku,
        "--rules": campaign.rules in (book.rules, with_crown_points(book.rules)),
        "--roster": book.roster == campaign.roster,
    }
    return {option for option, same in agrees.items() if not same}
