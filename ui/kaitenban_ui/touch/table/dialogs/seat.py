"""One seat's business: shields, pinned cards, its turn, and its elimination."""

from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Card, Match
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs.ending import Elimination
from kaitenban_ui.touch.table.dialogs.frame import Choice, Option, frame, marked
from kaitenban_ui.touch.table.dialogs.keyboard import Keyboard
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import GAP, TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import button, stepper
from kaitenban_ui.touch.toolkit.pager import Pager
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import commands, setup, story_lineup, story_text, words


class SeatDialog:
    """What a tap on a seat opens."""

    def __init__(self, context: Context, seat: int) -> None:
        self._context, self._seat = context, seat
        self._pager = Pager()

    def __call__(self, pen: Pen, screen: Box) -> None:
        context, seat, match = self._context, self._seat, self._context.scene.game.match
        assert match is not None
        player = match.players[seat]
        cards = [
            card
            for card in match.cards
            if (card.owner == seat if card.pile is None else card.pile == match.piles[seat])
        ]
        title = _(
            "{name} ({format})", name=player.name, format=words.format_name(player.format_name)
        )
        # A fixed size, so that nothing moves under a finger as cards come and go.
        box = frame(pen, context.navigation, screen, title, 700, 6 * (TOUCH + GAP) + 56)
        top, box = box.top(TOUCH + 4)
        bar, box = box.bottom(TOUCH + 4)
        self._draw_cards(pen, box, match, cards)
        if player.place:
            pen.text(
                _("Out, in {place} place", place=words.place(player.place)), top, 20, colours.DIM
            )
            return
        shields, worth = top.inset(4, 0).left(310, gap=20)
        if player.faction and setup.round_is_in_play(context.scene):
            at_stake, needs = context.stakes.prospects(context.scene)
            facts = at_stake.get(player.faction), needs.get(player.faction)
            text = story_text.outlook(*facts, story_lineup.at_table(context.scene))
            pen.text(text, worth, 16, colours.GOLD, "left")
        count, label = shields.right(200)
        pen.text(_("Shields"), label, 20, align="left")
        stepper(pen, count, player.shields, self._step_shields, "shields")

        offered = commands.seat_buttons(match, seat)
        pin, *cells, out = bar.columns(len(offered) + 2)
        button(pen, pin, _("Pin a card"), partial(self._ask_name, match), keys=["p"])
        for (name, command, key), cell in zip(offered, cells, strict=True):
            button(pen, cell, name, context.sends(command) if command else None, keys=[key])
        ask = (
            None
            if match.pending
            else partial(context.navigation.open, Elimination(context, match, seat))
        )
        button(pen, out, _("Eliminate…"), ask, "danger", keys=["x"], name="out")

    def _draw_cards(self, pen: Pen, box: Box, match: Match, cards: list[Card]) -> None:
        if len(cards) < 4:
            hint = _("Pin a card that matters, and the screen follows who controls it.")
            pen.text(hint, box.bottom(TOUCH)[0], 15, colours.DIM, bold=False)
        for card, row in self._pager.show(pen, box, cards, TOUCH + 4) if cards else []:
            action, row = row.right(170)
            if _can_be_put_back(match, card):
                spot, row = row.right(170)
                put_back = self._context.sends(do.Cast(card.id, by_effect=True))
                button(pen, spot, _("Put back by effect"), put_back, name=f"put back {card.id}")
            pen.panel(row, colours.INK)
            mark, row = row.inset(8, 4).left(28)
            symbols.badge(pen, mark.centre, 13, match.players[card.owner].faction)
            name, state = row.rows(2, gap=0)
            pen.text(words.card(match, card), name, 16, align="left")
            pen.text(_state(match, card), state, 13, colours.DIM, "left", bold=False)
            if card.pile is None:
                cast = None if card.resting else self._context.sends(do.Cast(card.id))
                button(pen, action, _("Cast"), cast, name=f"cast {card.id}")
            else:
                leave = self._context.sends(do.Leave(card.id))
                button(pen, action, _("It leaves"), leave, name=f"leave {card.id}")

    def _step_shields(self, step: int) -> None:
        self._context.table.submit(do.StepShields(self._seat, step))

    def _ask_name(self, match: Match) -> None:
        self._context.navigation.open(
            Keyboard(self._context, _("The card's name"), partial(self._ask_owner, match))
        )

    def _ask_owner(self, match: Match, name: str) -> None:
        if not name:
            return
        options = [
            Option(
                match.players[owner].name,
                self._context.sends(do.Pin(name, owner, self._seat)),
                style=marked(owner == self._seat),
                keys=["enter"] if owner == self._seat else [],
            )
            for owner in match.living
        ]
        self._context.navigation.open(
            Choice(self._context.navigation, _("Who owns {card}?", card=name), options)
        )


def _can_be_put_back(match: Match, card: Card) -> bool:
    """Offered only where it differs from casting: for a resting commander, or a rising cost."""
    rises = match.players[card.owner].format.recast_cost
    return card.pile is None and bool(card.resting or rises)


def _state(match: Match, card: Card) -> str:
    if card.pile is not None:
        return _("In the battle zone. Owner: {name}", name=match.players[card.owner].name)
    if card.resting:
        return _("Resting until its owner's next turn has ended")
    if extra := match.recast_cost(card):
        return _("In the command zone. Costs {n} more", n=extra)
    return _("In the command zone")
