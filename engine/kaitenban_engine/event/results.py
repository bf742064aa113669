"""A table's result, from the organiser, from a phone or from the table's own machine."""

from msgspec.structs import replace

from kaitenban_engine.event.state import Claim, Pod, Reporter
from kaitenban_engine.ranking import in_order
from kaitenban_engine.refusal import BadCommand, Code, Refusal


def report(pod: Pod, places: tuple[int, ...] | None, reporter: Reporter, is_open: bool) -> Pod:
    """Enter a result. The organiser's stands and ends any dispute; a phone may amend its own."""
    if reporter == "phone" and not (is_open and pod.reporter in (None, "phone")):
        raise Refusal(Code.NOT_EXPECTED, "Only the organiser can change that now.", "organiser")
    places = _checked_places(places, len(pod.players))
    if reporter == "organiser":
        pod = replace(pod, disputed=False)
    if places == pod.places:
        return pod
    return _with_result(pod, places, reporter)


def hear(pod: Pod, claim: Claim, is_open: bool) -> Pod:
    """Take in a machine's claim if it is news. It may come twice, or after a newer one."""
    claim, last = (
        replace(claim, places=_checked_places(claim.places, len(claim.players))),
        pod.claim,
    )
    if last and claim.version <= last.version:
        return pod
    if _claimed_result(claim) == _claimed_result(last):
        return pod
    pod = replace(pod, claim=claim, disputed=False)
    places = pod.claimed_places()
    if claim.places and not places:  # the table played with a seating that has since changed
        return replace(pod, disputed=True)
    if places == pod.places:
        return pod
    if is_open and pod.reporter in (None, "table"):
        return _with_result(pod, places, "table")
    return replace(pod, disputed=True)


def _with_result(pod: Pod, places: tuple[int, ...] | None, reporter: Reporter) -> Pod:
    corrected = pod.corrected or pod.places is not None
    return replace(pod, places=places, reporter=reporter if places else None, corrected=corrected)


def _claimed_result(claim: Claim | None) -> object:
    return (claim.players, claim.places) if claim and claim.places else None


def _checked_places(places: tuple[int, ...] | None, seats: int) -> tuple[int, ...] | None:
    if places is None:
        return None
    if len(places) != seats or max(places) > seats:
        raise BadCommand(f"Give each of the {seats} players a place from 1 to {seats}.", "places")
    return tuple(in_order(dict(enumerate(places))).values())
