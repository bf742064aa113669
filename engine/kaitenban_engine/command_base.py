"""The class that every command extends."""

from msgspec import Struct


class BaseCommand(
    Struct, frozen=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True
):
    """A command. In JSON, its `do` field says which."""
