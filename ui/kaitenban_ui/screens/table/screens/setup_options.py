"""The Set-up screen's settings, each as a title and its options."""

from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.rules import Battles, Scoring, games_in
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.controls import seats
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import house_rules
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, marked
from kaitenban_ui.screens.table.screens import setup_decks
from kaitenban_ui.screens.table.screens.setup_planes import VariantDialog
from kaitenban_ui.views import words
from kaitenban_ui.views.match import planes
from kaitenban_ui.views.table import setup

TIME_LIMITS = (0, 20, 30, 45, 60, 90)
MOST_GAMES = 12
NUMBERED_PRESETS = ("evening", "day", "league")


class SetupOptions:
    """The choices beside the players, and the commands that they come to."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.anew = False
        """Whether to begin another campaign, although the present one could go on."""

    def preset(self) -> str | None:
        """The campaign to begin: "" for none, and `None` to go on with the present one."""
        if setup.can_continue(self._context.scene) and not self.anew:
            return None
        return setup.chosen_preset(self._context.scene)

    def settings(self) -> list[Option]:
        """The three buttons beside the players, each with its present value as its detail."""
        context, scene = self._context, self._context.scene
        common = setup.common_format(scene)
        formats = [
            Option(
                words.format_name(key),
                partial(context.table.revise, partial(seats.with_format, key=key)),
                ngettext("{n} shield", "{n} shields", each.shields),
                marked(key == common),
            )
            for key, each in scene.rules.formats.items()
        ]
        ask_format = Choice(context.navigation, _("Everyone's format"), formats, across=3).open
        is_usual = (
            planes.variant(scene, len(scene.preferences.seats))
            == scene.preferences.variant
            == "turntable"
        )
        more = (
            _("Rules, planes…") if is_usual else planes.summary(scene, len(scene.preferences.seats))
        )
        return [
            Option(_("Format"), ask_format, words.format_name(common) if common else _("Mixed")),
            Option(_("Games"), self._ask_games, self._length()),
            Option(_("More"), self._open_more, more),
        ]

    def _open_more(self) -> None:
        def option(field: str, value: object, label: str) -> Option:
            choose = partial(context.prefer, **{field: value})
            return Option(label, choose, style=marked(value == getattr(chosen, field)))

        def setting(title: str, options: list[Option]) -> Option:
            present = next((each.label for each in options if each.style == "chosen"), "")
            return Option(title, Choice(context.navigation, title, options).open, present)

        context, chosen = self._context, self._context.scene.preferences
        first = [
            option("first", seat, setup.name_at(chosen, seat)) for seat in range(len(chosen.seats))
        ]
        limits = [
            option("minutes", n, ngettext("{n} minute", "{n} minutes", n) if n else _("No limit"))
            for n in TIME_LIMITS
        ]
        variant = partial(context.navigation.open, VariantDialog(context))
        options = [
            Option(_("Variant"), variant, planes.summary(context.scene, len(chosen.seats))),
            setting(_("First player"), [option("first", None, _("Random")), *first]),
            setting(_("Time limit"), limits),
            Option(
                _("Each player's deck"),
                partial(setup_decks.ask_whose, context),
                _("Format, commander"),
            ),
            house_rules.entry(context),
            *([setting(_("Scoring"), self._scorings())] if self._asks_scoring() else []),
            setting(_("Other campaigns"), self._other_campaigns()),
        ]
        Choice(context.navigation, _("More"), options).open()

    def has_card_games(self) -> bool:
        """Whether Start leads to a card game, and not to a campaign of fights."""
        campaign = self._context.scene.game.campaign
        if self.preset() is None and campaign:
            return campaign.battles == "table"
        return self._battles() is None

    def _asks_scoring(self) -> bool:
        """Whether scoring is a choice, as it is only in a new campaign that card games decide."""
        return bool(self.preset()) and self._battles() is None

    def _scoring(self) -> Scoring:
        scene = self._context.scene
        return scene.preferences.scoring or scene.default_scoring

    def _scorings(self) -> list[Option]:
        crown = _("Beat the leader to take points; the last game counts double")
        kinds: list[tuple[Scoring, str, str]] = [
            ("crown", _("Crown scoring"), crown),
            ("basic", _("Basic scoring"), _("The board counts for more than the cards")),
        ]
        prefer = self._context.prefer
        return [
            Option(label, partial(prefer, scoring=kind), detail, marked(kind == self._scoring()))
            for kind, label, detail in kinds
        ]

    def _choose(self, key: str, battles: Battles | None = None, games: int | None = None) -> None:
        self.anew = True
        self._context.prefer(preset=key, battles=battles, games=games)

    def _other_campaigns(self) -> list[Option]:
        """The presets that a number of games does not stand for: Classic, and a group's own."""

        def option(label: str, detail: str, key: str, battles: Battles | None = None) -> Option:
            is_chosen = (key, battles) == (self.preset(), self._battles()) and not self._games()
            return Option(label, partial(self._choose, key, battles), detail, marked(is_chosen))

        options = []
        for key, each in self._context.scene.rules.presets.items():
            name, turns = words.preset_name(key), each.turns
            if each.battles != "table":
                entered = ngettext(
                    "{n} turn; you enter each fight's result",
                    "{n} turns; you enter each fight's result",
                    turns,
                )
                played = ngettext(
                    "{n} turn; fights play themselves", "{n} turns; fights play themselves", turns
                )
                options += [
                    option(_("{preset}: reported", preset=name), entered, key, "reported"),
                    option(_("{preset}: simulated", preset=name), played, key, "simulated"),
                ]
            elif key not in NUMBERED_PRESETS:
                games = ngettext("{n} game", "{n} games", games_in(turns, each.turns_per_game))
                options.append(option(name, games, key))
        return options

    def _games(self) -> int | None:
        """The number of games that was chosen, if no preset has it."""
        return self._context.scene.preferences.games if self.preset() else None

    def _games_of(self, key: str) -> int:
        preset = self._context.scene.rules.presets[key]
        return games_in(preset.turns, preset.turns_per_game)

    def _length(self) -> str:
        """What Start would begin, or go on with."""
        key, campaign = self.preset(), self._context.scene.game.campaign
        if key is None and campaign:
            return _going_on(campaign)
        if key and (battles := self._battles()):
            name = words.preset_name(key)
            return (
                _("{preset}: reported", preset=name)
                if battles == "reported"
                else _("{preset}: simulated", preset=name)
            )
        if key:
            return ngettext("{n} game", "{n} games", setup.chosen_games(self._context.scene))
        return _("Card game only")

    def _ask_games(self) -> None:
        def number(games: int) -> Option:
            preset = next((key for key in NUMBERED_PRESETS if self._games_of(key) == games), None)
            choose = partial(self._choose, preset or "evening", games=None if preset else games)
            label = ngettext("{n} game", "{n} games", games)
            return Option(label, choose, style=marked(label == present))

        scene, present = self._context.scene, self._length()
        options = [number(games) for games in range(1, MOST_GAMES + 1)]
        only = _("Card game only")
        options.append(Option(only, partial(self._choose, ""), style=marked(only == present)))
        if scene.game.campaign and setup.can_continue(scene):
            label, go_on = _going_on(scene.game.campaign), partial(setattr, self, "anew", False)
            options.append(Option(label, go_on, style=marked(label == present)))
        Choice(self._context.navigation, _("How many games?"), options, across=4).open()

    def _battles(self) -> Battles | None:
        """Who decides the fights, if the preset has fights of its own."""
        return setup.own_battles(self._context.scene, self.preset())

    def beginning(self) -> list[do.Command]:
        """The commands that Start sends. None are needed to go on with a campaign of fights."""
        scene, key, campaign = self._context.scene, self.preset(), self._context.scene.game.campaign
        if key:
            return setup.new_campaign(scene)
        if key == "" or (campaign and campaign.open_round):
            return [setup.start(scene, friendly=key == "")]
        return [do.OpenRound()] if campaign and campaign.battles == "table" else []


def _going_on(campaign: Campaign) -> str:
    if campaign.battles == "table":
        return _("Go on: game {n} of {games}", n=campaign.settled + 1, games=campaign.games)
    return _("Go on: turn {n} of {turns}", n=campaign.position.turn, turns=campaign.turns)
