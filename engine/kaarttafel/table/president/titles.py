"""What the players and their titles are called."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.president import Rules
from kaarttafel.president.match import TITLES, title_of
from kaarttafel.words import is_classroom, known, say


def title_words(rules: Rules, title: str, lang: str) -> str:
    """One of `match.TITLES` as this preset calls it. A classroom gets the mild titles."""
    own = f"president_table.titles.{rules.telling}.{title}"
    return say(own if known(own) and not is_classroom(lang) else f"president_table.titles.presidenten.{title}", lang)


def read_titles(titles: object) -> dict[str, str]:
    """A group's own words for the titles, cleaned. Those left empty are dropped."""
    typed = wire.read(titles or {}, dict[str, str], "titles")
    return {title: words for title in TITLES if (words := documents.clean_text(typed.get(title, "")))}


def bot_name(player: int, lang: str) -> str:
    return say(f"president_table.animals.{player}", lang)


@dataclass(frozen=True)
class Company:
    """The names and titles at a table, in one language. `names` is by seat; the seat `you` is addressed as "you"."""

    rules: Rules
    lang: str
    names: tuple[str, ...]
    you: int | None = None
    own_titles: Mapping[str, str] = field(default_factory=dict)
    rule_names: Mapping[str, str] = field(default_factory=dict)

    def title(self, place: int) -> str:
        title = title_of(place, self.rules.players)
        own = "" if is_classroom(self.lang) else self.own_titles.get(title)
        return own or title_words(self.rules, title, self.lang)

    def mention(self, seat: int) -> str:
        """A name in the middle of a sentence, where "You" has no capital."""
        name = self.names[seat]
        return name.lower() if name == say("table.you", self.lang) else name

    def say(self, key: str, /, **values: object) -> str:
        return say(f"president_table.{key}", self.lang, **values)

    def about(self, seat: int, key: str, /, **values: object) -> str:
        """A sentence about one seat, in the second person if that seat is yours."""
        return self.say(f"{key}.{'you' if seat == self.you else 'other'}", name=self.names[seat], **values)
