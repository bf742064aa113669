"""No sentence of the story is ever false. Each is read back and checked by settling the round."""

import re
from collections import Counter
from itertools import product
from random import Random

import pytest

from kaitenban_engine.link import judge, rounds
from kaitenban_engine.ranking import in_order
from kaitenban_engine.sugoroku import ledger
from kaitenban_engine.sugoroku.board import FACTIONS, PIECES
from kaitenban_engine.sugoroku.events import CrownPaid, Fought
from kaitenban_engine.sugoroku.state import Appearance
from kaitenban_ui.language import language
from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.state.stakes import Need
from kaitenban_ui.views import words
from kaitenban_ui.views.event import bulletin_text
from kaitenban_ui.views.story import story_facts, story_reasons, story_text
from kaitenban_ui.views.story.story_champion import champion_story
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.sugoroku import replay, stakes
from kaitenban_ui.views.sugoroku.stakes import Forecast
from kaitenban_ui.web.parts import PartRenderer
from tests.rig import NAMES

G, SE, SU, B = FACTIONS
TABLES = {
    "four": FACTIONS,
    "three": (G, SU, B),
    "two": (SE, B),
    "a fifth with no faction": (G, None, SE, SU, B),
    "shared": (G, SE, G, SU, SE),
    "eight": (*FACTIONS, None, G, G, B),
}
AMOUNT = r"(?P<least>at least )?(?P<n>\d+)(?P<more>\+)?(?: pt| points?)?"
PLACE = r"(?:Faction )?(?:Top )?(?P<place>\d)(?:st|(?:nd|rd) or better)?"
RIVAL, PAYEE = r"(?P<rival>\w+)", r"(?P<payee>\w+)"
# Each is (whether the amount follows from reaching the goal or from missing it, what it is).
STAKES = {
    rf"Finish above {RIVAL}, or pay them {AMOUNT}\.": ("missed", "pays"),
    rf"Finish {PLACE} and above {RIVAL}, or pay them {AMOUNT}\.": ("missed", "pays"),
    rf"Finish {PLACE}, or pay {PAYEE} {AMOUNT}\.": ("missed", "pays"),
    rf"Finish below {RIVAL}, and you pay them {AMOUNT}\.": ("below", "pays"),
    rf"Finish above {RIVAL} to take {AMOUNT} from them\.": ("reached", "takes"),
    rf"Finish {PLACE} to take {AMOUNT} from {PAYEE}\.": ("reached", "takes"),
    rf"Finish {PLACE} to win {AMOUNT} more on the board\.": ("reached", "gains"),
    rf"Finish {PLACE} to take {AMOUNT} squares? of land\.": ("reached", "claims"),
    rf"Above {RIVAL} or pay {AMOUNT}": ("missed", "pays"),
    rf"{PLACE}, above {RIVAL}, or pay {AMOUNT}": ("missed", "pays"),
    rf"{PLACE} or pay {AMOUNT}": ("missed", "pays"),
    rf"Below {RIVAL}: pay {AMOUNT}": ("below", "pays"),
    rf"Above {RIVAL}: take {AMOUNT}": ("reached", "takes"),
    rf"{PLACE}: take {AMOUNT}": ("reached", "takes"),
    rf"{PLACE}: {AMOUNT} more": ("reached", "gains"),
    rf"{PLACE}: land (?P<least>)(?P<more>\+)(?P<n>\d+)": ("reached", "claims"),
}


@pytest.fixture(autouse=True)
def in_english():
    token = language.set("en")
    yield
    language.reset(token)


def number(text):
    return int(text.replace("−", "-").replace("±", ""))


def paid(after, payer, payee):
    items = after.rounds[-1].events
    payments = [each for each in items if isinstance(each, CrownPaid)]
    payments += [each for item in items if isinstance(item, Fought) for each in item.payments]
    return sum(each.amount for each in payments if (each.payer, each.payee) == (payer, payee))


def check_stake(sentence, me, who, rival_meant, endings):
    sentence = re.sub(r" \((Not counting|Places among) .*\)$", "", sentence)
    ((said, (when, what)),) = [
        (found.groupdict(), meaning)
        for pattern, meaning in STAKES.items()
        if (found := re.fullmatch(pattern, sentence))
    ]
    rival = who.get(said.get("rival"))
    other = rival or who.get(said.get("payee")) or rival_meant
    for after in endings:
        places = after.rounds[-1].places
        reached = places[me] <= int(said.get("place", 4)) and (
            not rival or places[me] < places[rival]
        )
        below = rival and places[me] > places[rival]
        amount = {
            "pays": paid(after, me, other),
            "takes": paid(after, other, me),
            "gains": paid(after, None, me),
            "claims": sum(
                isinstance(each, Fought)
                and (each.encounter.kind, each.owner, each.encounter.visitor) == ("claim", me, me)
                for each in after.rounds[-1].events
            ),
        }[what]
        if {"reached": reached, "missed": not reached, "below": below}[when]:
            assert amount >= number(said["n"]), (sentence, places)
            assert said["more"] or said["least"] or amount == number(said["n"]), (sentence, places)
        elif what == "pays" and reached:
            assert amount == 0, (sentence, places)


def holds(clause, me, who, places):
    clause = clause.removesuffix(" (in a tie)")
    if found := re.fullmatch("the order is (.*)", clause):
        return places == {who[name]: at for at, name in enumerate(found[1].split(", "), start=1)}
    if found := re.fullmatch(rf"(?:you finish )?{PLACE}(?: wins the title)?", clause):
        return places[me] <= int(found["place"])
    if found := re.fullmatch(r"(?:you finish above|Above) (.*?)(?: for the title)?", clause):
        return all(places[me] < places[who[name]] for name in found[1].split(" & "))
    if found := re.fullmatch(r"(.*) are (\d)\w\w or worse", clause):
        return all(places[who[name]] >= int(found[2]) for name in found[1].split(" & "))
    if found := re.fullmatch(r"(.*) tie for last", clause):
        return all(places[who[name]] == len(places) for name in found[1].split(" & "))
    name, place, worse = re.fullmatch(r"(\w+) is (\d)\w\w( or worse)?", clause).groups()
    return places[who[name]] >= int(place) if worse else places[who[name]] == int(place)


def check_need(sentence, me, who, endings):
    sentence = re.sub(r" \((Not counting|Places among) .*\)$", "", sentence)
    for after in endings:
        if sentence.startswith("The title is yours"):
            assert after.champions == [me]
        elif sentence == "The title is out of reach.":
            assert me not in after.champions
        elif sentence == "At best, you share the title.":
            assert after.champions != [me]
        else:
            clauses = (
                sentence.removeprefix("You take the title if ").removesuffix(".").split(", and ")
            )
            if all(holds(each, me, who, after.rounds[-1].places) for each in clauses):
                assert after.champions == [me], (sentence, after.rounds[-1].places)


def finishes(places, dice):
    """Every way in which the living can finish, ties included; a sample where they are many."""
    living = [seat for seat, place in enumerate(places) if not place]
    count = len(living)
    orders = product(range(count), repeat=count)
    if count > 5:
        orders = ([dice.randrange(count) for _ in living] for _ in range(400))
    for order in {tuple(in_order(dict(enumerate(each))).values()) for each in orders}:
        ended = dict(zip(living, order, strict=True))
        yield [place or ended[seat] for seat, place in enumerate(places)]


def play_a_round(campaign, factions, dice, seen):
    """Check every sentence before the match and after each fall, and return the settled round."""
    lineup = Lineup.of(zip(NAMES, factions, strict=False))
    who = {lineup.name(each): each for each in FACTIONS}
    forecast, settled, places = Forecast(campaign, lineup.teams), {}, [None] * len(factions)

    def settle(final):
        order = judge.faction_places(list(zip(factions, final, strict=True)))
        if (key := frozenset(order.items())) not in settled:
            settled[key] = rounds.settle(campaign, order)
        return key

    while places.count(None) > 1:
        endings = [settled[key] for key in {*map(settle, finishes(places, dice))}]
        at_stake, needs = forecast.prospects(list(zip(factions, places, strict=True)))
        if not any(places):
            assert bool(needs) == (campaign.open_round == campaign.games)
            for line in story_text.announcements(campaign, forecast.outcomes, lineup):
                check_announcement(line, who, endings)
        for me, fact in at_stake.items():
            seen[fact.kind] += 1
            for wording in (story_text.stake, story_text.short_stake):
                check_stake(wording(fact, lineup), me, who, fact.rival, endings)
            check_stakes_reasons(
                campaign, forecast, [*zip(factions, places, strict=True)], me, lineup
            )
        for me, fact in needs.items():
            seen[fact.kind] += 1
            check_stakes_reasons(
                campaign, forecast, [*zip(factions, places, strict=True)], me, lineup
            )
            for sentence in (story_text.need(fact, lineup), story_text.short_need(fact, lineup)):
                if sentence:
                    check_need(sentence, me, who, endings)
        living = [seat for seat, place in enumerate(places) if not place]
        for seat in dice.sample(living, dice.choice((1, 1, 1, 2))):
            places[seat] = len(living)
    for after in settled.values():
        check_sums(after, lineup, who)
    final = [place or 1 for place in places]
    players = tuple(map(Appearance, NAMES, factions, final, range(8), range(8)))
    return rounds.settle(campaign, dict(settle(final)), players)


def check_announcement(line, who, endings):
    for after in endings:
        settled = after.rounds[-1]
        if found := re.fullmatch(r"(\w+) has the crown: finish above them to take (\d+)\.", line):
            crown = who[found[1]]
            above = {each for each, at in settled.places.items() if at < settled.places[crown]}
            taken = {e.payee: e.amount for e in settled.events if isinstance(e, CrownPaid)}
            assert taken == dict.fromkeys(above, int(found[2]))
        elif found := re.fullmatch(r"(?:The last one counts ×2! )?Places earn (.*)\.", line):
            table = [*map(int, found[1].split(" / "))]
            for placed in settled.events[: len(settled.places)]:
                level = [*settled.places.values()].count(placed.place)
                assert level > 1 or placed.points == table[placed.place - 1]
        else:
            assert line.endswith("pays while points last.")


def check_sums(after, lineup, who):
    settled = after.rounds[-1]
    for me in FACTIONS:
        line = story_text.sum_line(story_facts.terms(settled.events, me), lineup)
        *parts, total = map(number, re.findall(r"[+−]\d+|(?<![\w+−])0", line))
        assert sum(parts) == total == after.position.points[me] - settled.before.points[me], line
        for amount, name in re.findall(r"−(\d+) to (\w+)", line):
            assert 0 < int(amount) <= paid(after, me, who[name])
        for term in story_facts.terms(settled.events, me):
            check_reasons(story_reasons.of_term(after, settled, me, term, lineup), term)
    assert replay.duration(settled) <= 15


def amounts_in(why):
    return sum(int(n) for each in why.reasons for n in re.findall(r"(\d+) points?\b", each.text))


def check_reasons(why, term):
    """They add up to the term, and each on the board walks a piece to the square that is lit."""
    assert why.reasons
    assert term.kind == "place" or amounts_in(why) == abs(term.points), why
    for reason in why.reasons:
        assert bool(reason.square) == (term.kind in ("rival", "keeper"))
        assert not reason.walk or PIECES[reason.walk.piece].square(reason.walk.end) == reason.square


def check_stakes_reasons(campaign, forecast, seats, me, lineup):
    why = story_reasons.of_stake(campaign, forecast, seats, me, lineup)
    (stakes, needs), lit = forecast.prospects(seats), [each for each in why.reasons if each.square]
    if need := needs.get(me):
        sums = [
            re.search(r"(\d+) now, and .*?([+−]?\d+), makes (\d+)", x.text) for x in why.reasons
        ]
        mine, theirs = ([int(n.replace("−", "-")) for n in x.groups()] for x in sums if x)
        assert (mine[0], mine[0] + mine[1]) == (campaign.position.points[me], mine[2])
        assert mine[2] <= theirs[2] if need.kind in ("out", "share") else mine[2] >= theirs[2]
    if need and (need.is_open or me not in stakes):
        assert not lit
        return
    stake = stakes[me]
    assert lit, why.title
    assert (len(lit) if stake.kind == "land" else amounts_in(why)) == stake.points, why.title


def check_champion(campaign, factions):
    lineup = Lineup.of(zip(NAMES, factions, strict=False))
    story, points = champion_story(campaign, lineup.teams), campaign.position.points
    champion, *sharing = campaign.champions
    others = {name for name, at in zip(NAMES, factions, strict=False) if at not in story.factions}
    assert {each.name for each in story.honours} <= others
    assert len({each.title for each in story.honours}) == len(story.honours)
    assert [each.points for each in story.places] == sorted(map(points.get, lineup.teams))[::-1]
    for honour in story.honours:
        games = [p for each in campaign.rounds for p in each.players if p.name == honour.name]
        if found := re.fullmatch(r"Won (\d+) games?", honour.detail):
            assert int(found[1]) == sum(each.place == 1 for each in games)
        assert not re.search(r"\b0\b", honour.detail)
    rivals = [each for each in lineup.teams if each != champion]
    lead = points[champion] - max(points[each] for each in rivals)
    assert story.margin.startswith(f"{lead} point" if lead else "Level")
    leads = [
        each.before.points[champion] - max(each.before.points[rival] for rival in rivals)
        for each in campaign.rounds
    ]
    if found := re.match(r"Game (\d+): (?:came from (\d+))?", story.turning_point):
        before, *leads = leads[int(found[1]) - 1 :]
        assert before == -int(found[2] or 0)
    assert sharing or all(each > 0 for each in leads)


def test_one_win_is_no_honour_when_all_four_have_one(game):
    campaign = new_campaign(game, preset="day", seed=3, scoring="crown")
    for winner in range(4):
        places = [(seat - winner) % 4 + 1 for seat in range(4)]
        players = tuple(map(Appearance, NAMES, FACTIONS, places, [5] * 4, [9] * 4))
        order = dict(zip(FACTIONS, places, strict=True))
        campaign = rounds.settle(rounds.open_round(campaign, None), order, players)
    story = champion_story(campaign, Lineup.latest(campaign).teams)
    assert not {each.title for each in story.honours} & {"Duelist", "So close", "Dice lover"}


def new_campaign(game, **options):
    game.campaign(**options)
    return game.session.game.campaign


@pytest.mark.parametrize("table", TABLES)
def test_no_sentence_is_false_in_any_order_and_every_sum_adds_up(game, table, size):
    seen = Counter()
    for seed in range(size(quick=2, full=20)):
        dice = Random(f"{table} {seed}")
        scoring, preset = ("crown", "basic")[seed % 2], ("evening", "evening", "day")[seed % 3]
        campaign = new_campaign(game, seed=dice.randrange(10**6), scoring=scoring, preset=preset)
        if dice.random() < 0.5:  # someone who cannot pay in full
            campaign = ledger.adjust(campaign, dice.choice(FACTIONS), -19, "late")
        while not campaign.champions:
            campaign = play_a_round(rounds.open_round(campaign, None), TABLES[table], dice, seen)
        check_champion(campaign, TABLES[table])
    assert len(seen) >= 3


def test_names_that_are_cut_alike_give_way_to_their_factions():
    lineup = Lineup.of([("Maximiliana the First", G), ("Maximiliana the Fifth", SE), ("Ren", B)])
    assert [lineup.name(each) for each in FACTIONS] == ["Genbu", "Seiryu", "Suzaku", "Ren"]


def test_the_pages_tell_the_same_story_and_play_a_round_out_once(game, monkeypatch):
    played_out, outcomes = [], stakes.outcomes
    monkeypatch.setattr(stakes, "outcomes", lambda *at: played_out.append(at) or outcomes(*at))
    campaign = rounds.open_round(new_campaign(game, seed=77, scoring="crown"), None)
    teams = dict(zip(FACTIONS, [("<b>Aoi",), ("Ren",), ("Mika",), ("Sora",)], strict=True))
    bulletin = Bulletin("table", campaign, teams=teams)
    for code in ("ja", "en"):
        language.set(code)
        parts = PartRenderer().parts(bulletin)
    assert len(played_out) == 1
    assert "<b><b>" not in parts["story"]
    stake = story_text.stake(Forecast(campaign, FACTIONS).prospects().stakes[SE], Lineup(teams))
    assert stake in parts["story"].unescape()
    assert f"Ren: {stake}" in bulletin_text.ticker(bulletin)

    after = rounds.settle(campaign, {SE: 1, G: 2, SU: 3, B: 4})
    first = bulletin_text.ticker(Bulletin("table", after, teams=teams))[0]
    assert first.startswith("Ren: +15 place")
    assert first.endswith(f"= {words.signed(after.position.points[SE] - 20)}")


def test_a_way_to_the_title_that_takes_a_tie_says_so():
    lineup, (_me, *rivals) = Lineup.of(zip(NAMES, FACTIONS, strict=False)), FACTIONS
    for count, takes_a_tie in ((2, False), (3, True)):
        need = Need("if", 1, at_best=tuple((each, 3) for each in rivals[:count]))
        assert ("tie" in story_text.need(need, lineup)) == takes_a_tie
