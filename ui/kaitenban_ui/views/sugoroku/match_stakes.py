"""What the match on a table's screen is played for: its own sugoroku's round, or an event's."""

from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.story import story_lineup
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.sugoroku.stakes import Prospects, RoundStakes
from kaitenban_ui.views.table import setup


def prospects(scene: Scene, stakes: RoundStakes) -> tuple[Prospects, Lineup]:
    """The facts, and the people to word them for. A friendly has none."""
    if setup.round_is_in_play(scene):
        return stakes.prospects(scene), story_lineup.at_table(scene)
    if scene.game.in_play:
        return booking.prospects(scene)
    return Prospects({}, {}), Lineup({})
