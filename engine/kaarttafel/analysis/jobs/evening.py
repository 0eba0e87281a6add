"""The job behind an evening of 31."""

from typing import Any

from kaarttafel.analysis.thirty_one import evening
from kaarttafel.thirty_one import Rules

__all__ = ["play", "warm_up"]


def play(plan: dict[str, Any], first: int, count: int) -> list[evening.Evening]:
    """These evenings, for arguments from `Plan.pieces`."""
    settings: dict[str, Any] = plan | {"rules": Rules.read(plan["rules"])}
    return [evening.play(evening.Plan(**settings), number) for number in range(first, first + count)]


def warm_up() -> None:
    """Nothing here is compiled."""
