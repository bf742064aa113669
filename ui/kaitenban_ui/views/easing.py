"""The pace of animations."""


def eased(share: float) -> float:
    """How far along a move is at this share of its time, if it starts and stops gently."""
    return share**2 * (3 - 2 * share)
