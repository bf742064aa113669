"""The game as the scripting interface shows it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict

from kaitenban.scoreboard.chances import estimate
from kaitenban.storage.session import Session
from kaitenban_engine import commands as do
from kaitenban_engine.event import scoring
from kaitenban_engine.event.state import Event
from kaitenban_engine.game import Game, decides_open_round
from kaitenban_engine.link.outcomes import outcomes
from kaitenban_engine.link.records import records
from kaitenban_engine.link.stakes import stakes
from kaitenban_engine.match.rotation import carry_list
from kaitenban_engine.match.state import Card, Match
from kaitenban_engine.sugoroku import dice, fighters, ledger, turn
from kaitenban_engine.sugoroku.board import FACTIONS, PIECES, PLAYERS, Faction, player_level
from kaitenban_engine.sugoroku.events import Fighter
from kaitenban_engine.sugoroku.state import Campaign

Json = dict[str, Any]


def state(game: Game) -> Json:
    return {
        "ok": True,
        "match": _match(game.match) if game.match else None,
        "campaign": _campaign(game.sugoroku) if game.sugoroku else None,
    }


def answer(session: Session, command: do.Command) -> Json:
    found, campaign = state(session.game), session.game.campaign
    if campaign and (event := session.game.event):
        found["event"] = _event(event, campaign, session.now())
    if isinstance(command, do.Query):
        found |= {name: EXTRAS[name](session) for name in dict.fromkeys(command.show)}
    elif isinstance(command, do.Correct) and command.preview:
        corrected = session.outcome(command).campaign
        assert campaign and corrected
        now, then = campaign.position.points, corrected.position.points
        found["preview"] = _campaign(corrected)
        found["difference"] = {faction: then[faction] - now[faction] for faction in FACTIONS}
    return found


def _event(event: Event, campaign: Campaign, now: float) -> Json:
    standings, over = scoring.standings(event), campaign.position.over
    return {
        "pairing": event.pairing,
        "ties": event.ties,
        "sugoroku": event.sugoroku,
        "open_round": campaign.open_round,
        "final": event.final.round if event.final else None,
        "over": over,
        "winners": [each.player for each in standings if over and each.is_top],
        "players": event.entrants,
        "rounds": [
            [
                {
                    "players": pod.players,
                    "places": pod.places,
                    "by": pod.reporter,
                    "disputed": pod.disputed,
                    "corrected": pod.corrected,
                    "first": None if pod.first_seat is None else pod.players[pod.first_seat],
                }
                for pod in pods
            ]
            for pods in event.rounds
        ],
        "seconds_left": round(event.clock.left(now)),
        "table_seconds_left": {at: round(each.left(now)) for at, each in event.table_clocks},
        "ends_with_final": event.ends_with_final,
        "lots": event.final.level if event.final else (),
        "standings": standings,
    }


def _match(match: Match) -> Json:
    pending = match.pending
    return {
        "turn_seat": match.turn_seat,
        "extra_turns": match.extra_turns,
        "next_cost": match.next_cost,
        "spent": match.spent,
        "piles": match.piles,
        "offset": match.offset,
        "pending": {"turn": pending.turn, "carry": pending.carry} if pending else None,
        "to_turn": match.to_turn,
        "places": [player.place for player in match.players],
        "over": match.over,
        "paused": match.paused_at is not None,
        "players": [player.name for player in match.players],
        "factions": [player.faction for player in match.players],
        "people": [player.person for player in match.players],
        "shields": [player.shields for player in match.players],
        "round": match.round,
        "rolls": match.rolls,
        "carry": carry_list(match),
        "cards": [_card(match, card) for card in match.cards],
        "departures": [
            {"card": each.card.id, "owner": each.card.owner, "to": each.to}
            for each in match.departures
        ],
        "plane": asdict(match.plane) if match.plane else None,
        "planes": _planes(match),
    }


def _planes(match: Match) -> Json | None:
    """The plane deck, without the order of the cards to come, since players can read this."""
    if (planes := match.planes) is None:
        return None
    return {
        "name": planes.name,
        "size": len(planes.deck),
        "rotate": planes.rotate,
        "chaos": match.chaos,
        "earlier": [card.name for card in planes.earlier],
    }


def _card(match: Match, card: Card) -> Json:
    return {
        "id": card.id,
        "name": card.name,
        "commander": card.commander,
        "owner": card.owner,
        "pile": card.pile,
        "controller": match.controller(card),
        "recast_cost": match.recast_cost(card),
        "resting": card.resting is not None,
    }


def _campaign(campaign: Campaign) -> Json:
    position = campaign.position
    return {
        "name": campaign.name,
        "battles": campaign.battles,
        "scoring": campaign.scoring,
        "crown": campaign.crown,
        "turn": position.turn,
        "points": position.points,
        "player_levels": {
            each.faction: player_level(position.steps[each.name]) for each in PLAYERS
        },
        "owners": position.owners,
        "guards": sorted(position.guards),
        "keepers": sorted(position.keepers),
        "pieces": {name: position.square_of(name) for name in PIECES},
        "next": _next(campaign),
        "champions": campaign.champions,
    }


def _next(campaign: Campaign) -> Json | None:
    if encounter := campaign.position.encounter:
        return {
            "do": "fight",
            "kind": encounter.kind,
            "piece": encounter.piece,
            "square": encounter.square,
            "rival": encounter.rival,
            "attacker": _fighter(campaign, encounter.attacker),
            "defender": _fighter(campaign, encounter.defender),
            "seconds": encounter.seconds,
        }
    if campaign.expects == "move":
        pieces = turn.movers(campaign.position)
        sides = dice.sides(pieces[0], campaign.rules)
        return {"do": "move", "pieces": [piece.name for piece in pieces], "sides": sides}
    return {"do": campaign.expects} if campaign.expects else None


def _log(session: Session) -> list[Json]:
    return [
        {
            "do": do.name_of(line.action.command),
            "turn": line.action.turn_number,
            "seat": line.action.seat,
            "by": line.action.by,
            "roll": line.action.rolled,
            "undone": line.undone,
        }
        for line in session.log()
    ]


def _fighter(campaign: Campaign, fighter: Fighter) -> Json:
    name, rank = campaign.character(fighter.character).name, campaign.shown_rank(fighter.character)
    return {"name": name, "rank": rank, **asdict(fighter)}


def _playing(session: Session) -> set[Faction]:
    match, campaign = session.game.match, session.game.sugoroku
    if match and campaign and decides_open_round(match, campaign):
        return {player.faction for player in match.players if player.faction}
    return set(FACTIONS)


def _stakes(session: Session) -> object:
    campaign = session.game.sugoroku
    if not (campaign and campaign.open_round):
        return None
    return stakes(campaign, outcomes(campaign, _playing(session)))


def _chances(session: Session) -> object:
    campaign = session.game.sugoroku
    return estimate(campaign, _playing(session)) if campaign else None


def _ledger(session: Session) -> object:
    campaign = session.game.sugoroku
    return ledger.events(campaign) if campaign else []


def _rounds(session: Session) -> list[Json]:
    campaign = session.game.sugoroku
    rounds = campaign.rounds if campaign and campaign.battles == "table" else ()
    return [
        {
            "pips": each.pips,
            "places": each.places,
            "players": each.players,
            "crown": each.crown,
            "doubled": each.doubled,
        }
        for each in rounds
    ]


def _records(session: Session) -> object:
    return records(session.game.sugoroku) if session.game.sugoroku else []


def _characters(session: Session) -> Json | None:
    campaign = session.game.sugoroku
    if campaign is None:
        return None
    position = campaign.position

    def card(character: int) -> Json:
        return _fighter(campaign, fighters.fighter(campaign, position, character))

    return {
        "partners": {faction: card(each) for faction, each in position.partners.items()},
        "reserves": {faction: [*map(card, each)] for faction, each in position.reserves.items()},
        "guards": {square: card(each) for square, each in position.guards.items()},
        "keepers": {square: card(each) for square, each in position.keepers.items()},
    }


def _archive(session: Session) -> list[Json]:
    journal = session.journal
    ends = {entry.match_id: entry for entry in journal.before_each("start", "campaign", "resume")}
    earlier = (entry for number, entry in ends.items() if number != journal.head.match_id)
    return [_match(match) for entry in earlier if (match := journal.game_at(entry).match)]


def _campaigns(session: Session) -> list[Json]:
    return [{"id": number, **_campaign(each)} for number, each in session.campaigns().items()]


EXTRAS: dict[do.Extra, Callable[[Session], object]] = {
    "archive": _archive,
    "campaigns": _campaigns,
    "chances": _chances,
    "characters": _characters,
    "ledger": _ledger,
    "log": _log,
    "records": _records,
    "rounds": _rounds,
    "stakes": _stakes,
}
