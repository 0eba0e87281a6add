"""`Rules`: the declared options, with known versions to start from and their form in the rulebook."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from kaarttafel.president.declaration import GROUPS, MAX_PLAYERS, Declaration
from kaarttafel.president.house_rules.versions import find_version
from kaarttafel.president.rulebook.core import CoreRules, core_of

__all__ = ["GROUPS", "MAX_PLAYERS", "Rules"]


@dataclass(frozen=True, kw_only=True)
class Rules(Declaration):
    """What a group agrees on before the deal. The options are in `declaration.py`."""

    @classmethod
    def preset(cls, name: str = "presidenten", **changes: object) -> Self:
        """The rules of a telling, such as `klootzakken`, or of a known version, such as `piket`, with these changes."""
        return cls.read(find_version(name).settings | cls.read_settings(changes))

    @cached_property
    def core(self) -> CoreRules:
        """These rules as the rulebook reads them."""
        return core_of(self)
