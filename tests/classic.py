"""Bringing a classic campaign to the fight that a test is about."""

from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku.roster import Rank, Role


def campaign(table):
    return table.scene.game.campaign


def begin(table, battles, seed=1, **options):
    table.send(do.NewCampaign(preset="classic", battles=battles, seed=seed, **options))


def advance_to(table, wanted):
    """Simulate, with nothing drawn, until the waiting encounter is the one that is wanted."""
    while not ((encounter := campaign(table).position.encounter) and wanted(encounter)):
        assert campaign(table).expects, "it never came"
        table.host.submit(do.Advance())
        table.host.step()
    table.wait(seconds=0.1, frame=0.1)
    return encounter


def with_weak_guests(roster):
    """Each guest becomes rank D, whose strength and tag play would give it away."""
    return tuple(
        type(each)(each.name, Rank.D, each.role, each.english) if each.role == Role.GUEST else each
        for each in roster
    )
