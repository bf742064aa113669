"""Filling the templates. Everything that goes in is escaped, so a name is only ever text."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
import segno
from markupsafe import Markup

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.language import _, language, ngettext
from kaitenban_ui.views import words
from kaitenban_ui.views.event import bulletin_text, event_text
from kaitenban_ui.views.event.round_page import seats_by_name
from kaitenban_ui.views.machine.appliance_text import wifi_code
from kaitenban_ui.views.match import counters, planes
from kaitenban_ui.views.story import story_text
from kaitenban_ui.views.story.story_champion import honour_text
from kaitenban_ui.views.sugoroku import standings
from kaitenban_ui.web import art_files, drawings, fight_parts, fingerprints

FOLDER = Path(__file__).parent
STATIC = FOLDER / "static"


def render(template: str, /, **values: object) -> str:
    html = _environment().get_template(f"{template}.html").render(values, lang=language.get())
    return art_files.link_figures(html)


def macros(template: str) -> Any:
    """A template's macros, as functions."""
    return _environment().get_template(f"{template}.html").module


def part(macro: str, *values: object) -> Markup:
    html = getattr(macros("parts"), macro)(*values)
    return Markup(art_files.link_figures(str(html).strip()))


@lru_cache(maxsize=256)
def _qr(text: str) -> Markup:
    return Markup(segno.make_qr(text).svg_inline(omitsize=True, light="white", svgclass="qr"))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        _=_,
        ngettext=ngettext,
        CHAOS=Face.C,
        FACTIONS=FACTIONS,
        planes=planes,
        bulletin_text=bulletin_text,
        do=do,
        mark=fingerprints.mark,
        badge=drawings.badge,
        board=drawings.board,
        counters=counters,
        crest=drawings.crest,
        drawings=drawings,
        event_text=event_text,
        fight_parts=fight_parts,
        honour_text=honour_text,
        seats_by_name=seats_by_name,
        story_text=story_text,
        wifi_code=wifi_code,
        small_crest=art_files.small_crest,
        qr=_qr,
        ranked=standings.standings,
        words=words,
    )
    return environment
