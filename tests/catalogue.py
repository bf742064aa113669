"""The English messages that the code and the templates use."""

from babel.messages.extract import extract_from_dir

from kaitenban_ui.language import ASSETS


def messages_in_use():
    """One that has a plural is known by its singular, as in a catalogue."""
    sources = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    strictly = {"**.html": {"silent": "false"}}
    folders = (ASSETS.parent, ASSETS.parents[2] / "app")
    found = (each[2] for folder in folders for each in extract_from_dir(folder, sources, strictly))
    return {each if isinstance(each, str) else each[0] for each in found}
