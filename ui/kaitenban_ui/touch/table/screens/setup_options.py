"""The Set-up screen's settings, each as a title and its options."""

from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.rules import Battles, games_in
from kaitenban_ui.language import _
from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs.frame import Option, marked
from kaitenban_ui.views import setup, words

TIME_LIMITS = (0, 20, 30, 45, 60, 90)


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
        chosen = self._context.scene.preferences.preset
        return chosen if chosen == "" or chosen in self._context.scene.rules.presets else "evening"

    def settings(self) -> list[tuple[str, list[Option]]]:
        chosen, rules = self._context.scene.preferences, self._context.scene.rules

        def option(field: str, value: object, label: str, detail: str = "") -> Option:
            present = getattr(chosen, field)
            if present is None:
                present = getattr(rules, field, None)
            return Option(
                label,
                partial(self._context.prefer, **{field: value}),
                detail,
                marked(value == present),
            )

        seats = range(len(chosen.seats))
        first = [option("first", seat, setup.name_at(chosen, seat)) for seat in seats]
        empty = [
            option(
                "empty_seat", "skip", _("Skip them"), _("Count living seats; carry piles by hand")
            ),
            option("empty_seat", "park", _("Park piles there"), _("Nobody controls a parked pile")),
        ]
        owned = [
            option(
                "remove_owned_cards", False, _("Stay in play"), _("Those in other players' piles")
            ),
            option("remove_owned_cards", True, _("Leave the game"), _("Wherever they are")),
        ]
        limits = [
            option("minutes", n, _("{n} minutes", n=n) if n else _("No limit")) for n in TIME_LIMITS
        ]
        return [
            (_("Campaign"), self._campaigns()),
            (_("First player"), [option("first", None, _("Random")), *first]),
            (_("Time limit"), limits),
            (_("Empty seats"), empty),
            (_("Cards a fallen player owns"), owned),
        ]

    def _campaigns(self) -> list[Option]:
        campaign, present = self._context.scene.game.campaign, self.preset()

        def option(label: str, detail: str, key: str, battles: Battles | None = None) -> Option:
            def choose() -> None:
                self.anew = True
                self._context.prefer(preset=key, battles=battles)

            return Option(
                label, choose, detail, marked((key, battles) == (present, self._battles()))
            )

        options = []
        if campaign and setup.can_continue(self._context.scene):
            label = _("Go on: game {n} of {games}", n=campaign.settled + 1, games=campaign.games)
            if campaign.battles != "table":
                label = _(
                    "Go on: turn {n} of {turns}", n=campaign.position.turn, turns=campaign.turns
                )
            go_on = partial(setattr, self, "anew", False)
            options.append(Option(label, go_on, campaign.name, marked(present is None)))
        for key, each in self._context.scene.rules.presets.items():
            name, games = words.preset_name(key), games_in(each.turns, each.turns_per_game)
            if each.battles == "table":
                label = _("{preset}: {n} games", preset=name, n=games)
                options.append(option(label, _("{n} sugoroku turns", n=each.turns), key))
            else:
                entered = _("{n} turns; you enter each fight's result", n=each.turns)
                options.append(
                    option(_("{preset}: reported", preset=name), entered, key, "reported")
                )
                played = _("{n} turns; fights play themselves", n=each.turns)
                options.append(
                    option(_("{preset}: simulated", preset=name), played, key, "simulated")
                )
        return [*options, option(_("Card game only"), _("The sugoroku is left as it is"), "")]

    def _battles(self) -> Battles | None:
        """The choice counts only for a preset that has fights of its own."""
        chosen = self._context.scene.rules.presets.get(self.preset() or "")
        if chosen is None or chosen.battles == "table":
            return None
        return self._context.scene.preferences.battles or chosen.battles

    def beginning(self) -> list[do.Command]:
        """The commands that Start sends. None are needed to go on with a campaign of fights."""
        scene, key, campaign = self._context.scene, self.preset(), self._context.scene.game.campaign
        if key:
            new = do.NewCampaign(preset=key, battles=self._battles(), clear_table=True)
            return [new] if new.battles else [new, do.OpenRound()]
        if key == "" or (campaign and campaign.open_round):
            return [setup.start(scene, friendly=key == "")]
        return [do.OpenRound()] if campaign and campaign.battles == "table" else []
