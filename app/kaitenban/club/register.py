"""What people have decided about who is who. It is a note in the journal, so backups hold it."""

from msgspec import Struct
from msgspec.structs import replace

from kaitenban.storage.journal import Journal
from kaitenban_engine.names import check_name
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_ui.state.club import (
    Club,
    Decision,
    MergePeople,
    Person,
    RenamePerson,
    is_guest,
    name_id,
)

NOTE = "club"


class Register(Struct, frozen=True):
    """The renames, merges and forgetting. All else in the club comes from the games."""

    names: dict[str, str] = {}
    """By person, the name that they were given."""
    aliases: dict[str, str] = {}
    """The person for whom another id stands: a later name's, or a merged person's."""
    forgotten: dict[str, int] = {}
    """By id, the journal entry before which its games are nobody's."""

    @classmethod
    def of(cls, journal: Journal | None) -> "Register":
        return (journal.note(NOTE, cls) if journal else None) or cls()

    def person(self, played_as: str | None, entry: int) -> str | None:
        """Who it is that played under this id, in a game begun at this entry."""
        if played_as is None or entry < self.forgotten.get(played_as, 0):
            return None
        return self.aliases.get(played_as, played_as)


def decided(register: Register, club: Club, decision: Decision, entry: int) -> Register:
    """The register after a decision made at this journal entry, or a `Refusal`."""
    person = _found(club, decision.person)
    if isinstance(decision, RenamePerson):
        return _renamed(register, club, person, decision.name.strip())
    if isinstance(decision, MergePeople):
        return _merged(register, person, _found(club, decision.into))
    return Register(
        _names_without(register, person),
        {each: whose for each, whose in register.aliases.items() if whose != person.id},
        register.forgotten | dict.fromkeys(person.spellings, entry),
    )


def _names_without(register: Register, person: Person) -> dict[str, str]:
    return {each: name for each, name in register.names.items() if each != person.id}


def _found(club: Club, person_id: str) -> Person:
    if (person := club.person(person_id)) is None:
        raise Refusal(Code.NOT_EXPECTED, "That person is no longer in the club.", "no_person")
    return person


def _renamed(register: Register, club: Club, person: Person, name: str) -> Register:
    check_name(name)
    if is_guest(name):
        raise BadCommand(f"{name!r} is what an unnamed seat is called.", "guest_name", name)
    if club.called(name) not in (None, person):
        raise Refusal(Code.NOT_EXPECTED, f"Someone else has the name {name!r}.", "name_taken", name)
    aliases = register.aliases | {name_id(name): person.id}
    return replace(register, names=register.names | {person.id: name}, aliases=aliases)


def _merged(register: Register, person: Person, into: Person) -> Register:
    if person.id == into.id:
        raise BadCommand("Choose two different people.", "same_person")
    if person.has_sat_with(into):
        both = f"{person.name} / {into.name}"
        problem = f"{both} have shared a table, so they are two people."
        raise Refusal(Code.NOT_EXPECTED, problem, "same_table", both)
    names = _names_without(register, person)
    aliases = register.aliases | dict.fromkeys(person.spellings, into.id)
    return replace(register, names=names | {into.id: into.name}, aliases=aliases)
