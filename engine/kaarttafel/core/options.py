"""How a game declares its options, and how their names and values are read as people type them.

The words of an option `name` live in the game's catalog: `name.name`, `name.rule`, `name.values.VALUE` for a worded
value, and optionally `name.also`, which lists everyday words for it with commas. `name.WORDING.name` and
`name.WORDING.rule` take over under rules that have that `wording`.
"""

import dataclasses
import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any, ClassVar, Literal, Self, TypedDict, TypeVar, Unpack

from kaarttafel.words import LANGUAGES, BadInput, Sentence, Series, known, quoted, read_whole, say

Value = bool | int | str | None
Settings = dict[str, Value]
V = TypeVar("V", bound=Value)

_SWITCH = {
    **dict.fromkeys(("true", "yes", "y", "on", "1", "ja", "j", "aan", "waar", "wel"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0", "nee", "uit", "onwaar", "niet"), False),
}
_AUTOMATIC = ("auto", "automatic", "automatisch", "none", "null")
_FEW_VALUES = 8


def plain(text: str) -> str:
    """A name without case, accents or punctuation: `Eén keer passen` is `een_keer_passen`."""
    letters = unicodedata.normalize("NFKD", text[:200].casefold())
    return "_".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def as_typed(value: object) -> str:
    """A value as it stands in a field or a link."""
    if value is None:
        return "auto"
    return str(value).lower() if isinstance(value, bool) else str(value)


def nearest(typed: str, names: Iterable[str]) -> str:
    return difflib.get_close_matches(plain(typed), list(names), n=1, cutoff=0)[0]


class About(TypedDict, total=False):
    """What a declaration may say about an option, besides its values and its group."""

    # The value that stands for "with this rule".
    typical: Value
    # The option for which a value that this one refuses may have been meant.
    mistaken_for: str
    # What it needs to do anything, as names with spaces between. The game defines the names.
    needs: str
    # Settings, as in a command, without which it would come up too seldom to be measured.
    measured_with: str
    # The rounds of a match in which it can matter.
    rounds: Literal["all", "first", "later"]
    # The changes, as (from, to), that a group can draw at random. By default, from the default to the typical value.
    steps: tuple[tuple[Value, Value], ...]
    # The numbers of its values in a rule code: one for each, or the first of a run.
    code: int | tuple[int, ...]


@dataclass(frozen=True)
class Option:
    """One option. A default of None means that the game works the value out. See `About` for the other fields."""

    catalog: str
    name: str
    default: Value
    values: Sequence[Value]
    group: str
    typical: Value = True
    mistaken_for: str = ""
    needs: str = ""
    measured_with: str = ""
    rounds: str = "all"
    steps: tuple[tuple[Value, Value], ...] = ()
    code: int | tuple[int, ...] = ()
    wording: str = ""

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def is_number(self) -> bool:
        return type(self.values[0]) is int

    @property
    def is_rank(self) -> bool:
        """Whether it gives a power to a rank of the group's choice, or to `none`."""
        return self.default == "none"

    @property
    def common_values(self) -> Sequence[Value]:
        """The values worth measuring or suggesting: all of them, or of many only the default and the typical one."""
        return (self.default, self.typical) if len(self.values) > _FEW_VALUES else self.values

    @property
    def title(self) -> Sentence:
        return self._words_for("name")

    @property
    def rule(self) -> Sentence:
        return self._words_for("rule")

    def _words_for(self, part: str) -> Sentence:
        own = f"{self.catalog}.{self.name}.{self.wording}.{part}"
        return Sentence(own if self.wording and known(own) else f"{self.catalog}.{self.name}.{part}")

    def label(self, value: Value) -> Sentence:
        """A value as a reader sees it."""
        if value is None:
            return Sentence("common.automatic")
        if isinstance(value, bool):
            return Sentence("common.yes" if value else "common.no")
        if isinstance(value, int) and not known(f"{self.catalog}.{self.name}.values.{value}"):
            return Series([value])
        if self.is_rank:
            return Sentence("common.no_rank" if value == self.default else f"cards.rank.{value}")
        return Sentence(f"{self.catalog}.{self.name}.values.{value}")

    def number(self, value: Value) -> int:
        """A value for code that knows only integers: a worded one is its position."""
        return self.values.index(value) if isinstance(value, str) else int(value or 0)

    @property
    def choices(self) -> Sentence:
        """The values as they are typed."""
        if isinstance(self.values, range):
            return Sentence("common.range", low=self.values[0], high=self.values[-1])
        if self.is_number:
            runs = [
                [n for _, n in run]
                for _, run in groupby(enumerate(map(self.number, self.values)), lambda at: at[1] - at[0])
            ]
            return Series(
                (Sentence("common.range", low=run[0], high=run[-1]) if run[1:] else run[0] for run in runs), "or"
            )
        return Series([value if isinstance(value, str) else str(value).lower() for value in self.values], "or")

    def spellings(self, key: str = "") -> set[str]:
        """The worded names of the option, or of one of its values, in both languages."""
        stem = f"{self.catalog}.{self.name}"
        keys = [f"{stem}.values.{key}", f"{stem}.also_values.{key}"] if key else [f"{stem}.name", f"{stem}.also"]
        if key and self.is_rank:
            keys = [self.label(key).key, f"cards.corner.{key}", f"cards.many.{key}", f"common.rank_words.{key}"]
        texts = [say(k, lang) for k in keys if known(k) for lang in LANGUAGES]
        return {plain(text) for text in texts} | {plain(part) for text in texts[2:] for part in text.split(",")}

    def read(self, typed: object) -> Value:
        """The value that was meant, or `BadInput` with the nearest one."""
        if type(typed) is type(self.values[0]) and typed in self.values:
            return self.values[self.values.index(typed)]
        text = str(typed).strip().strip("\"'")
        word = plain(text)
        if self.default is None and word in _AUTOMATIC:
            return None
        if self.is_number:
            amount = 0 if _SWITCH.get(word) is False or word in self.spellings("0") else read_whole(text)
            if amount is not None and amount in self.values:
                return amount
            closest = str(min(map(self.number, self.values), key=lambda value: abs(value - (amount or 1))))
        else:
            words = self._words()
            if word in words and not text.startswith("-"):
                return words[word]
            # "Yes" is nearest to the first value that is not the usual one, whatever its letters.
            unusual = self.typical if self.is_rank else next(value for value in self.values if value != self.default)
            meant = unusual if _SWITCH.get(word) else words[nearest(text, words)]
            closest = as_typed(meant)
        raise BadInput(
            "common.unknown_value", option=self.name, typed=quoted(typed), nearest=closest, values=self.choices
        )

    def _words(self) -> Mapping[str, Value]:
        if self.is_switch:
            return _SWITCH
        words: dict[str, Value] = {}
        for value in map(str, self.values):
            words |= dict.fromkeys({plain(value), *self.spellings(value)}, value)
        if self.default in ("no", "none"):
            words |= {word: self.default for word, on in _SWITCH.items() if not on}
        return words


def option(default: V, values: Sequence[Value] = (False, True), *, group: str, **about: Unpack[About]) -> V:
    """Declare a field of a `RuleSet`."""
    return dataclasses.field(default=default, metadata={"values": values, "group": group, **about})


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    """The rules of one game: a frozen dataclass whose fields are declared with `option`."""

    CATALOG: ClassVar[str]

    def __post_init__(self) -> None:
        for name, declared in self.options().items():
            object.__setattr__(self, name, self._read_value(declared, getattr(self, name)))

    @classmethod
    def options(cls) -> Mapping[str, Option]:
        return _declared(cls)  # type: ignore[arg-type]

    @property
    def wording(self) -> str:
        """The variant of the catalog's words that is true under these rules, if not the usual one."""
        return ""

    def worded(self, name: str) -> Option:
        """An option whose `title` and `rule` are true under these rules."""
        return dataclasses.replace(self.options()[name], wording=self.wording)

    @classmethod
    def _read_value(cls, found: Option, typed: object) -> Value:
        try:
            return found.read(typed)
        except BadInput as refusal:
            try:
                meant = f"{found.mistaken_for}={cls.options()[found.mistaken_for].read(typed)}"
            except (BadInput, KeyError):
                raise refusal from None
            raise BadInput("common.other_option", option=found.name, typed=quoted(typed), meant=meant) from None

    @classmethod
    def by_spelling(cls) -> Mapping[str, Option]:
        """The options under each of their `plain` names."""
        return _by_spelling(cls)  # type: ignore[arg-type]

    @classmethod
    def find_option(cls, typed: str) -> Option:
        """The option with this name, in any letter case and in either language."""
        options = cls.options()
        if typed in options:
            return options[typed]
        names = cls.by_spelling()
        if plain(typed) not in names:
            is_slip = difflib.get_close_matches(plain(typed), list(names), n=1)
            key = "common.unknown_option" if is_slip else "common.foreign_option"
            raise BadInput(key, typed=quoted(typed), nearest=names[nearest(typed, names)].name)
        return names[plain(typed)]

    @classmethod
    def read_settings(cls, settings: object) -> Settings:
        """Clean names and values from a mapping, or from a list of texts such as `revolutie=ja`."""
        if isinstance(settings, Mapping):
            pairs = [(cls.find_option(str(name)), value) for name, value in settings.items()]
        elif isinstance(settings, list | tuple):
            pairs = [cls._split(str(text)) for text in settings]
        else:
            raise BadInput("common.rules_not_a_table")
        clean: Settings = {}
        for found, typed in pairs:
            value = cls._read_value(found, typed)
            if clean.setdefault(found.name, value) != value:
                raise BadInput("common.set_twice", option=found.name)
        return clean

    @classmethod
    def _split(cls, text: str) -> tuple[Option, object]:
        name, equals, value = text.partition("=")
        found = cls.find_option(name.strip())
        if not equals and not found.is_switch:
            raise BadInput("common.no_value", option=found.name, values=found.choices)
        return found, value if equals else True

    @classmethod
    def read(cls, settings: object) -> Self:
        """Rules from whatever `read_settings` takes."""
        return cls(**cls.read_settings(settings))

    def replace(self, **changes: object) -> Self:
        """The same rules, with these changes."""
        return dataclasses.replace(self, **self.read_settings(changes))

    def settings(self) -> Settings:
        """The options that differ from their default: all that `read` needs to make these rules again."""
        return {n: getattr(self, n) for n, found in self.options().items() if getattr(self, n) != found.default}

    def changes_to(self, other: Self) -> Settings:
        """How two sets of rules differ: the settings that turn these into the other."""
        return {name: getattr(other, name) for name in self.options() if getattr(other, name) != getattr(self, name)}

    def in_words(self, name: str) -> Sentence:
        """`Highest bet: 20`."""
        found = self.options()[name]
        return Sentence("common.setting", option=found.title, value=found.label(getattr(self, name)))


@cache
def _declared(rule_set: type[RuleSet]) -> Mapping[str, Option]:
    fields: Iterable[dataclasses.Field[Any]] = dataclasses.fields(rule_set)
    return {f.name: Option(rule_set.CATALOG, f.name, f.default, **f.metadata) for f in fields}  # type: ignore[arg-type]


@cache
def _by_spelling(rule_set: type[RuleSet]) -> Mapping[str, Option]:
    options = rule_set.options()
    return {word: found for found in options.values() for word in found.spellings()} | dict(options)


def ignoring(settings: Iterable[Sentence]) -> Sentence:
    """What stands beside figures that leave out these settings."""
    named = [Sentence("common.in_quotes", words=setting) for setting in settings]
    return Sentence("common.ignored", settings=Series(named), count=len(named))
