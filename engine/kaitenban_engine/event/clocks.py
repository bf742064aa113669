"""A round's clock, and the clocks of the tables that were given time of their own."""

from msgspec.structs import replace

from kaitenban_engine.event.state import Clock, Event


def set_all(event: Event, running: bool | None, add: int, now: float) -> Event:
    """Run or stop every clock, and add to each. With `None` they go on as they are."""
    runs = event.clock.since is not None if running is None else running
    own = tuple((table, _set(clock, runs, add, now)) for table, clock in event.table_clocks)
    return replace(event, clock=_set(event.clock, runs, add, now), table_clocks=own)


def add_at_table(event: Event, table: int, add: int, now: float) -> Event:
    """Add to one table's time. If that is up, it has this much from now."""
    clock = _set(event.clock_at(table), event.clock.since is not None, add, now)
    own = dict(event.table_clocks) | {table: clock}
    return replace(event, table_clocks=tuple(sorted(own.items())))


def _set(clock: Clock, runs: bool, add: int, now: float) -> Clock:
    return Clock(max(clock.left(now) + add, 0), now if runs else None)
