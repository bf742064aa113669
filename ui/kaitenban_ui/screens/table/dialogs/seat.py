"""The dialog for one seat: its shields, pinned cards and turn, and winning or going out."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Card, Match, Player
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import ending, reasons
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, frame, marked
from kaitenban_ui.screens.table.dialogs.keyboard import Keyboard
from kaitenban_ui.screens.toolkit import GAP, TOUCH, Box, Pager, Pen, button, colours
from kaitenban_ui.screens.toolkit.buttons import stepper
from kaitenban_ui.views import words
from kaitenban_ui.views.story import story_text
from kaitenban_ui.views.sugoroku import match_stakes
from kaitenban_ui.views.table import setup

ROW = TOUCH + 4


class SeatDialog:
    """The dialog that a tap on a seat opens."""

    def __init__(self, context: Context, seat: int) -> None:
        self._context, self.seat = context, seat
        self._pager = Pager()

    def __call__(self, pen: Pen, screen: Box) -> None:
        context, seat, match = self._context, self.seat, self._context.scene.game.match
        assert match is not None
        player, sideways = match.players[seat], screen.is_tall
        title = _(
            "{name} ({format})", name=player.name, format=words.format_name(player.format_name)
        )
        # A fixed size, so that nothing moves under a finger as cards come and go.
        box = frame(pen, context.navigation, screen, title, 700, 360)
        top, box = box.top(2 * TOUCH + GAP if sideways else TOUCH)
        state, worth = top.top(TOUCH) if sideways else top.inset(4, 0).left(310, gap=20)
        self._draw_stake(pen, worth, player)
        if player.place:
            self._draw_out(pen, state, box, match, player.place)
            return
        if player.counts_shields:
            count, label = state.right(200)
            pen.text(_("Shields"), label, 20, align="left")
            stepper(pen, count, player.shields, self._step_shields, "shields")
        endings, box = box.bottom(TOUCH)
        actions, box = box.bottom(TOUCH)
        hint = _("Pin a card that matters, and the screen follows who controls it.")
        self._draw_cards(pen, box, match, hint)
        self._draw_actions(pen, actions, match)
        self._draw_endings(pen, endings, match)

    def _draw_stake(self, pen: Pen, box: Box, player: Player) -> None:
        context = self._context
        (at_stake, needs), lineup = match_stakes.prospects(context.scene, context.stakes)
        if faction := player.faction:
            text = story_text.outlook(at_stake.get(faction), needs.get(faction), lineup)
            if text and (ask := reasons.of_match_stake(context, faction)):
                spot, box = box.right(64)
                button(pen, spot, _("Why?"), ask, size=15)
            pen.text(text, box, 16, colours.GOLD, "left")

    def _draw_out(self, pen: Pen, state: Box, box: Box, match: Match, place: int) -> None:
        """Draw how a fallen player's match went, their cards, and a way back from a slip."""
        player, latest = match.players[self.seat], self._context.scene.undoable
        pen.text(_("Out, in {place} place", place=words.place(place)), state, 24, align="left")
        figures, box = box.top(TOUCH)
        rolls = _("Rolls: {rolls}. Mana paid: {mana}.", rolls=player.rolls, mana=player.mana)
        left = words.listed(words.who(match, seat) for seat in match.living)
        text = rolls + "\n" + _("Still in: {names}", names=left)
        pen.text(text, figures.inset(4, 0), 17, colours.DIM, "left", bold=False)
        if latest and self.seat in _put_out_by(latest.command):
            bar, box = box.bottom(TOUCH)
            button(pen, bar, _("Not out after all: undo"), self._context.sends(do.Undo()))
        hint = _("Their cards in other piles stay until they leave the battle zone.")
        if match.remove_owned_cards:
            hint = _("All their cards have left the game.")
        elif not match.turns_table:  # planes alone have no piles
            hint = ""
        self._draw_cards(pen, box, match, hint)

    def _draw_actions(self, pen: Pen, box: Box, match: Match) -> None:
        context, offers = self._context, self._context.offers(self.seat)
        labelled = [each for each in offers.values() if each.label]
        marker, pin, rename, *cells = box.columns(len(labelled) + 3)
        button(pen, marker, _("Pin a marker"), context.tap_for(offers["marker"]), keys=["k"])
        ask = context.tap_for(offers[f"pin_{self.seat}"], partial(self._ask_name, match))
        button(pen, pin, _("Pin a card"), ask, keys=["p"])
        naming = offers.get("name_commander")
        ask = context.tap_for(naming, partial(self._ask_commander, match)) if naming else None
        button(
            pen, rename, words.commander_name(match.players[self.seat].format_name), ask, keys=["n"]
        )
        for offer, cell in zip(labelled, cells, strict=True):
            button(pen, cell, offer.label, context.tap_for(offer), keys=[offer.key])

    def _draw_endings(self, pen: Pen, box: Box, match: Match) -> None:
        def asks(
            name: str, ask: Callable[[Context, Match, int], None]
        ) -> Callable[[], None] | None:
            return context.tap_for(offers[name], partial(ask, context, match, self.seat))

        context, offers = self._context, self._context.offers(self.seat)
        win, concede, out = box.columns(3)
        button(pen, win, _("Win by effect…"), asks("win", ending.ask_win), keys=["w"])
        button(pen, concede, _("Concede…"), asks("concede", ending.ask_concede), keys=["c"])
        eliminate = asks("defeated", ending.ask_eliminate)
        button(pen, out, _("Eliminate…"), eliminate, "danger", keys=["x"], name="out")

    def _draw_cards(self, pen: Pen, box: Box, match: Match, hint: str) -> None:
        """List the cards that this seat owns, and those that lie in front of it."""
        pile = match.piles[self.seat]
        cards = [
            card
            for card in match.cards
            if card.owner == self.seat or (pile is not None and card.pile == pile)
        ]
        if (len(cards) + 1) * ROW < box.h + GAP:
            pen.text(hint, box.bottom(TOUCH)[0], 15, colours.DIM, bold=False)
        narrow = box.w < 500
        for card, row in self._pager.show(pen, box, cards, ROW + 20 * narrow) if cards else []:
            self._draw_card(pen, row, match, card, 84 if narrow else 170)

    def _draw_card(self, pen: Pen, row: Box, match: Match, card: Card, button_width: int) -> None:
        context, in_zone = self._context, card.pile is None
        offers = context.offers(card.owner if in_zone else match.piles.index(card.pile))
        action, row = row.right(button_width)
        if in_zone and (put_back := context.tap_for(offers["put_back"])):
            spot, row = row.right(button_width)
            button(pen, spot, _("Put back by effect"), put_back, name=f"put back {card.id}")
        pen.panel(row, colours.INK)
        mark, row = row.inset(8, 4).left(28)
        symbols.badge(pen, mark.centre, 13, match.players[card.owner].faction)
        name, state = row.rows(2, gap=0)
        pen.text(words.card(match, card, int(row.w / 6.5)), name, 16, align="left")
        pen.text(_state(match, card, self.seat), state, 13, colours.DIM, "left", False, least=9)
        if in_zone:
            button(pen, action, _("Cast"), context.tap_for(offers["cast"]), name=f"cast {card.id}")
        else:
            leave = context.tap_for(offers[f"leave_{card.id}"])
            button(pen, action, _("It leaves"), leave, name=f"leave {card.id}")

    def _ask_commander(self, match: Match) -> None:
        def done(typed: str) -> None:
            if typed != name:
                context.table.submit(do.NameCommander(self.seat, typed))

        context, known = self._context, setup.known_commanders(self._context.scene)
        name = next(each.name for each in match.cards if each.commander and each.owner == self.seat)
        prompt = words.commander_name(match.players[self.seat].format_name)
        Keyboard(context, prompt, done, name, known, required=True).open()

    def _step_shields(self, step: int) -> None:
        self._context.table.submit(do.StepShields(self.seat, step))

    def _ask_name(self, match: Match) -> None:
        """Offer the cards that were last pinned, each as this player's own; or the keyboard."""
        context, seat = self._context, self.seat
        known = context.scene.preferences.known_cards
        done = partial(self._ask_owner, match)
        keyboard = Keyboard(context, _("The card's name"), done, known=known, required=True)
        options = [
            Option(words.short_card(name), context.sends(do.Pin(name, seat))) for name in known
        ]
        options.append(
            Option(_("Another card, or owner"), keyboard.open, style="main", keys=["enter"])
        )
        title = _("Pin a card of {name}'s", name=words.who(match, seat))
        (Choice(context.navigation, title, options, across=3) if known else keyboard).open()

    def _ask_owner(self, match: Match, name: str) -> None:
        options = [
            Option(
                match.players[owner].name,
                self._context.sends(do.Pin(name, owner, self.seat)),
                style=marked(owner == self.seat),
                keys=["enter"] if owner == self.seat else [],
            )
            for owner in match.living
        ]
        Choice(
            self._context.navigation, _("Who owns {card}?", card=words.card_name(name)), options
        ).open()


def _put_out_by(command: do.Command) -> tuple[int, ...]:
    if isinstance(command, do.Concede):
        return (command.seat,)
    return command.seats_out if isinstance(command, do.Eliminate) else ()


def _state(match: Match, card: Card, seat: int) -> str:
    controller = match.controller(card)
    if card.pile is not None and controller is None:
        return _("At an empty seat. Owner: {name}", name=words.who(match, card.owner))
    if controller is not None and controller != seat:
        return _("{name} controls it", name=words.who(match, controller))
    if card.pile is not None:
        return _("In the battle zone. Owner: {name}", name=match.players[card.owner].name)
    if card.resting:
        return _("Resting until its owner's next turn has ended")
    return words.waiting_commander(match, card)
