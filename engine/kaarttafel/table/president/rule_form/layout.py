"""The form's blocks: a few plain questions first, and all the rest behind a search box or a fold."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code
from kaarttafel.president.house_rules.idle import chosen, why_idle
from kaarttafel.president.house_rules.rule_deck import RuleChange
from kaarttafel.president.house_rules.versions import VERSIONS
from kaarttafel.president.match import TITLES
from kaarttafel.president.rules import GROUPS
from kaarttafel.table.actions import Change
from kaarttafel.table.blocks import Block, Blocks, Button, Buttons, Field, Fold, Lines, Panel, Text
from kaarttafel.table.option_field import option_field
from kaarttafel.table.president.group import MOST_NOTES, Group
from kaarttafel.table.president.group_notice import earlier_rules, news_of
from kaarttafel.table.president.rule_form.points import points_fold
from kaarttafel.table.president.rule_form.reading import ASKED, FOUND, LISTED, Afresh, Code, Drop, version_of
from kaarttafel.table.president.rule_search import find_options
from kaarttafel.table.president.rule_words import (
    chosen_names,
    differences,
    for_audience,
    is_named,
    pack_ranks,
    rule_line,
    rule_name,
    setting_name,
    version_titles,
    warnings,
)
from kaarttafel.table.president.titles import title_words
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, Sentence, is_classroom, known, quoted, say

QUESTIONS = ("pack", "jokers", "equal", "pass_once")
SHORTEST_CODE = 10


@dataclass(frozen=True)
class RuleForm:
    """With `rules_only`, the form leaves out all that a rule code does not hold. It hides `left_out` options."""

    group: Group
    context: Context
    rules_only: bool = False
    left_out: Collection[str] = ()

    @property
    def rules(self) -> Rules:
        return for_audience(self.group.rules, self.context.lang)

    def say(self, key: str, /, **values: object) -> str:
        return say(f"rule_form.{key}", self.context.lang, **values)

    def start(self, *more: Block | None) -> Blocks:
        """What every group must choose: the version to start from, and the number of players."""
        lang, version = self.context.lang, version_of(self.rules)
        titles = version_titles(lang)
        version = version if version in titles else ""
        choices = titles if version else {"": self.say("own_mix"), **titles}
        about = VERSIONS[version].about.text(lang) if version and chosen(self.rules) else ""
        choice = Field("choice", "version", self.say("version"), version, about=about, choices=choices, sends=Change)
        players = option_field(Rules.options()["players"], self.rules.players, lang, prefix=LISTED, sends=Change)
        # Going from one known version to the next loses nothing.
        has_lost = bool(self.group.earlier) and not version_of(self.group.earlier[0].rules)
        news = news_of(self.group, self.context, "version") if has_lost else None
        return [
            Panel([choice, replace(players, about="") if self._is_shown("players") else None, *more], "columns"),
            news,
        ]

    def house_rules(self, *, asking: bool = False) -> Blocks:
        """All the rest, and then what differs from the base game. `asking` unfolds the questions."""
        return [*self.options(asking=asking), *self._not_the_base_game()]

    def drop_buttons(self) -> list[Button]:
        """A button to remove each house rule that is played."""
        named = chosen_names(self.rules, self.context.lang, self.group.rule_names)
        return [
            Button(Drop(name), self.say("drop", rule=rule)) for name, rule in named.items() if name not in self.left_out
        ]

    def options(self, *, asking: bool = False) -> Blocks:
        questions = [self._question(name) for name in QUESTIONS]
        return [
            Fold("questions", self.say("questions"), questions, open=asking),
            Fold("own-rules", self.say("own.label"), [*self._powers(), *(() if self.rules_only else self._notes())]),
            Field(
                "text",
                "sought",
                self.say("search.label"),
                self.group.sought,
                about=self.say("search.about"),
                sends=Change,
            ),
            self._found(),
            Fold("all-rules", self.say("all"), [self._listed(group) for group in GROUPS]),
            *(() if self.rules_only else (self._titles(), points_fold(self.group, self.context))),
            Fold("code", self.say("code.fold"), self._code()),
            earlier_rules(self.group, self.context),
        ]

    def _is_shown(self, name: str) -> bool:
        return is_named(name, self.context.lang) and name not in self.left_out

    def _field(self, name: str, prefix: str, title: Sentence, about: str = "") -> Field:
        lang = self.context.lang
        field = option_field(Rules.options()[name], getattr(self.rules, name), lang, prefix=prefix, title=title)
        idle = self.say("does_nothing", why=why) if (why := why_idle(self.rules, name)) else ""
        return replace(field, about=f"{idle} {about}".strip(), sends=Change)

    def _question(self, name: str) -> Field:
        field = self._field(name, ASKED, Sentence(f"rule_form.ask.{name}"))
        answers = {value: f"answers.{name}.{value}" for value in field.choices}
        reworded = {value: self.say(key) for value, key in answers.items() if known(f"rule_form.{key}")}
        return replace(field, choices={**field.choices, **reworded})

    def _control(self, name: str, prefix: str) -> Block:
        """A power reads as a sentence, of which the reader picks the subject: “A 7” … “ends the trick”."""
        lang = self.context.lang
        if not known(does := f"president_rules.{name}.does"):
            title, about = (words(name, under=self.rules) for words in (rule_name, rule_line))
            return self._field(name, prefix, title, about.text(lang))
        is_bottom = name == "lower_rank" and getattr(self.rules, name) == pack_ranks(self.rules)[0]
        field = self._field(name, prefix, Sentence(does), self.say("powers.none_lower") * is_bottom)
        subjects = {
            rank: self.say("powers.subject", card=Sentence(f"cards.one.{rank}"))
            for rank in (*pack_ranks(self.rules), *{getattr(self.rules, name)} - {"none"})
        }
        return Panel([replace(field, choices={"none": self.say("powers.nobody"), **subjects})], "sentence")

    def _powers(self) -> Blocks:
        blocks: list[Block] = [Text(self.say("powers.about"), "quiet")]
        for name in (name for name, option in Rules.options().items() if option.is_rank):
            blocks.append(self._control(name, ASKED))
            if name in self.rules.settings() and not self.rules_only:
                called = self.group.rule_names.get(RuleChange(name, getattr(self.rules, name)).key, "")
                label = self.say("powers.called", rule=setting_name(name, getattr(self.rules, name)))
                blocks.append(Field("text", f"called_{name}", label, called, sends=Change))
        return blocks

    def _found(self) -> Block | None:
        if not self.group.sought.strip():
            return None
        found = [self._control(name, FOUND) for name in find_options(self.group.sought) if self._is_shown(name)]
        return Panel(found or [Text(self.say("search.nothing", typed=quoted(self.group.sought)))])

    def _listed(self, group: str) -> Fold | None:
        names = [name for name, option in Rules.options().items() if option.group == group and name != "players"]
        label = say(f"president_rules.groups.{group}", self.context.lang)
        if group == "table":
            label = self.say("table", group=label, count=self.rules.deck_count)
        elif count := len(self.rules.settings().keys() & names):
            label = self.say("counted", group=label, count=count)
        controls = [self._control(name, LISTED) for name in names if self._is_shown(name)]
        return Fold(f"rules-{group}", label, controls) if controls else None

    def _notes(self) -> Blocks:
        lines = enumerate([*self.group.notes, ""][:MOST_NOTES])
        boxes = [
            Field("text", f"note_{at}", self.say("own.note", number=at + 1), note, sends=Change) for at, note in lines
        ]
        return [Text(self.say("own.notes"), "quiet"), *boxes]

    def _titles(self) -> Fold | None:
        def box(title: str) -> Field:
            label = self.say("own_title", title=title_words(self.rules, title, self.context.lang))
            return Field("text", f"title_{title}", label, self.group.titles.get(title, ""), sends=Change)

        boxes = [Text(self.say("titles_about"), "quiet"), Panel(list(map(box, TITLES)), "columns")]
        return None if is_classroom(self.context.lang) else Fold("titles", self.say("titles"), boxes)

    def _code(self) -> Blocks:
        typed = self.group.typed_code
        return [
            Field("text", "code", self.say("code.label"), typed, about=self.say("code.about"), sends=Change),
            Buttons([Button(Code(), self.say("code.load"), primary=True)], small=True),
            news_of(self.group, self.context, "code"),
            self._compared(typed) if sum(map(str.isalnum, typed)) >= SHORTEST_CODE else None,
        ]

    def _compared(self, code: str) -> Block:
        lang = self.context.lang
        try:
            theirs = for_audience(read_code(code), lang)
        except BadInput as unread:
            return Text(unread.text(lang), "hint")
        lines = [line.text(lang) for line in differences(self.rules, theirs, lang)]
        return Panel(
            [Text("", lead=self.say("code.differs" if lines else "code.same")), Lines(lines) if lines else None]
        )

    def _not_the_base_game(self) -> Blocks:
        rules, lang = self.rules, self.context.lang
        row = self.drop_buttons()
        afresh = Button(Afresh(), self.say("afresh")) if self.group.parts() and not self.rules_only else None
        return [
            Text(self.say("drop_about"), "quiet", lead=self.say("differs")) if row else None,
            Buttons([*row, afresh], small=True) if row or afresh else None,
            *(Text(warning, "hint") for warning in warnings(rules, lang).values()),
            news_of(self.group, self.context, "afresh"),
        ]
