"""What a group has chosen: this is the screen's state, and the sheet's link."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from kaarttafel import documents
from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.table.president.stored_rules import store_rules, stored_rules
from kaarttafel.table.screens.match.sitting import read_titles
from kaarttafel.table.view import Json

LINK_PARAMETERS = ("rules", "name", "titles")


@dataclass(frozen=True)
class Group:
    rules: Rules = field(default_factory=Rules)
    name: str = ""
    titles: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, rules: Rules, name: str, titles: object) -> Self:
        return cls(rules, documents.clean_text(name), read_titles(titles))

    @classmethod
    def stored(cls, state: Json) -> Self:
        return cls.read(stored_rules(state), documents.field(state, "name", str, ""), state.get("titles"))

    @classmethod
    def from_link(cls, query: Mapping[str, str]) -> Self:
        rules = read_code(query["rules"]) if "rules" in query else Rules()
        return cls.read(
            rules, query.get("name", ""), documents.unpack_link(query["titles"]) if query.get("titles") else {}
        )

    def link(self) -> dict[str, str]:
        titles = documents.pack_link(self.titles) if self.titles else ""
        return {"rules": write_code(self.rules), "name": self.name, "titles": titles}

    def write(self) -> Json:
        return store_rules(self.rules) | {"name": self.name, "titles": dict(self.titles)}
