"""The editor as blocks: the cards, then the question, then the solver's verdict and the link."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from kaarttafel import president
from kaarttafel.core.games import PRESIDENT, THIRTY_ONE
from kaarttafel.core.wire import Json, read
from kaarttafel.president import Round
from kaarttafel.president.house_rules.idle import chosen
from kaarttafel.president.rulebook import possibilities
from kaarttafel.table.actions import Change
from kaarttafel.table.blocks import Block, Blocks, Buttons, Field, Fold, Heading, Panel, Status, Text, Tone, View, card
from kaarttafel.table.drafts import TABLE, Draft, Fault, read_typed
from kaarttafel.table.exercises import goals, solving
from kaarttafel.table.exercises.actions import AddLesson, DealRest, GoTo, NewHand, SaveLesson, SearchOn, button
from kaarttafel.table.exercises.editing import first_moves, in_view, rules_of
from kaarttafel.table.exercises.exercise import Exercise, game_of
from kaarttafel.table.exercises.sets import ExerciseSet
from kaarttafel.table.exercises.state import GAMES, Entry, State, exercise_of
from kaarttafel.table.lessons.board import BEST
from kaarttafel.table.lessons.lesson import Win
from kaarttafel.table.option_field import option_field
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_form import RuleForm
from kaarttafel.table.president.rule_form.reading import LISTED
from kaarttafel.table.president.rule_words import rules_in_brief
from kaarttafel.table.president.titles import bot_name
from kaarttafel.table.screen import Context
from kaarttafel.table.sharing import share
from kaarttafel.table.thirty_one.drafts import NEXT_CARDS
from kaarttafel.table.thirty_one.narration import seat_name
from kaarttafel.words import BadInput, Sentence, say

USUAL_HAND = 4
MOST_MOVES_TO_PICK = 40


def player_name(game: str, seat: int, lang: str, you: int | None = None) -> str:
    """With the name that the seat has at the table, which an explanation may use."""
    name = bot_name(seat, lang) if game == PRESIDENT else seat_name(seat, None)
    return say("exercises.player", lang, number=seat + 1, name=say("table.you", lang) if seat == you else name)


def _cards_in(typed: str) -> list[str]:
    try:
        return read_typed(typed.replace("/", " ").replace("pass", " ").replace("pas", " "))
    except BadInput:
        return []


@dataclass(frozen=True)
class Editor:
    state: State
    context: Context

    @cached_property
    def draft(self) -> Draft:
        return in_view(self.state)

    @cached_property
    def players(self) -> int:
        return rules_of(self.draft).players

    @cached_property
    def fault(self) -> BadInput | None:
        try:
            exercise_of(self.draft)
        except BadInput as fault:
            return fault
        return None

    def say(self, key: str, /, **values: object) -> str:
        return say(f"exercises.editor.{key}", self.context.lang, **values)

    def view(self) -> View:
        draft, lang = self.draft, self.context.lang
        exercise = None if self.fault else exercise_of(draft)
        status, tone = self._verdict(exercise)
        unchanged = button(AddLesson(draft.lesson), lang)
        return View(
            [
                self._opening(),
                Text(self.say("redealt"), "hint") if draft.redealt else None,
                Buttons([replace(unchanged, label=self.say("add_unchanged"))], small=True) if draft.lesson else None,
                *self._position(),
                self._preview(exercise) if exercise else self._fault_at(None),
                Heading(self.say("asking")),
                *self._question(),
                Status(),
                *(self._onward(exercise) if exercise else ()),
            ],
            status,
            tone=tone,
        )

    def _opening(self) -> Text:
        """What to do first, and later on which hand this is. Either takes two lines on a phone, so nothing jumps."""
        if not any(self.draft.held(self.players)):
            return Text(self.say("welcome"), "quiet")
        title = self.state.own_set.title
        where = self.say("in_set" if title else "in_untitled_set", number=self.state.at_hand + 1, title=title)
        return Text(where, "quiet")

    def _fault_at(self, place: int | str | None) -> Text | None:
        """The fault, if it belongs under this field. For None: if it belongs to no field."""
        if not self.fault or place != (self.fault.place if isinstance(self.fault, Fault) else None):
            return None
        if place is None and not any(self.draft.held(self.players)):
            return None
        return Text(self.fault.text(self.context.lang), "hint" if place is None else "bad")

    def _preview(self, exercise: Exercise) -> Panel:
        scene = exercise.attempt.board.scene(self.context.lang, active=False, hinted="")
        hand = replace(scene.hand, select="none") if scene.hand.shown else None
        return Panel([Text(self.say("preview"), "quiet"), scene.felt, hand], "board")

    def _choice(self, name: str, value: object, choices: Mapping[str, str]) -> Field:
        return Field("choice", name, self.say(name), str(value), choices=choices, sends=Change)

    def _switch(self, name: str) -> Field:
        return Field("switch", name, self.say(name), getattr(self.draft, name), sends=Change)

    def _seats(self) -> dict[str, str]:
        return {str(seat): say("exercises.seat", self.context.lang, number=seat + 1) for seat in range(self.players)}

    def _position(self) -> Blocks:
        draft, lang, rules = self.draft, self.context.lang, rules_of(self.draft)
        is_president, held = draft.game == PRESIDENT, draft.held(self.players)
        games = {game: say(f"exercises.games.{game}", lang) for game in GAMES}
        players = option_field(
            rules.options()["players"], self.players, lang, prefix=LISTED * is_president, sends=Change
        )
        used = {one for typed in (*held, draft.table) for one in _cards_in(typed)}
        pack = GAMES[draft.game].pack_of(rules)
        deck = [card(one, lang, marked=one in used and pack[one] == 1) for one in pack]

        def cards_field(name: str, label: str, typed: str) -> Field:
            return Field("cards", name, label, typed, deck=deck, sends=Change)

        table = replace(
            cards_field(TABLE, self.say(f"table.{draft.game}"), draft.table),
            about=self.say(f"table_about.{draft.game}"),
            keys=["/", say("president_table.a_pass", lang)] if is_president else [],
        )
        hands: list[Block | None] = []
        for seat, hand in enumerate(held):
            label = player_name(draft.game, seat, lang, draft.turn)
            deals = not is_president and seat == draft.dealer
            field = cards_field(f"hand_{seat}", self.say("deals", name=label) if deals else label, hand)
            hands += [field if seat else replace(field, placeholder=self.say("example")), self._fault_at(seat)]
        return [
            Panel([self._choice("game", draft.game, games), replace(players, about="")], "pair"),
            *hands,
            table,
            self._fault_at(TABLE),
            Panel([self._choice("turn", draft.turn, self._seats()), self._size(pack.total(), held)], "pair"),
            None if is_president else self._dealer(len(_cards_in(held[draft.dealer % self.players]))),
            Buttons([button(DealRest(), lang)], small=True),
            self._rules(),
        ]

    def _size(self, pack: int, held: Iterable[str]) -> Field:
        """How many cards “Deal the rest” deals."""
        if self.draft.game == THIRTY_ONE:
            most, usual = 2 * NEXT_CARDS, NEXT_CARDS
        else:
            most, usual = -(-pack // self.players), max(len(_cards_in(hand)) for hand in held) or USUAL_HAND
        sizes = {str(size): say("exercises.cards", self.context.lang, count=size) for size in range(1, most + 1)}
        return Field("choice", "size", self.say(f"size.{self.draft.game}"), str(min(usual, most)), choices=sizes)

    def _dealer(self, cards: int) -> Panel:
        places = {str(at): self.say("card_number", number=at) for at in range(1, max(cards, 1) + 1)}
        hidden = self._choice("hidden", self.draft.hidden if str(self.draft.hidden) in places else 1, places)
        return Panel([self._choice("dealer", self.draft.dealer, self._seats()), hidden], "pair")

    def _rules(self) -> Fold:
        draft, lang, rules = self.draft, self.context.lang, rules_of(self.draft)
        if not isinstance(rules, president.Rules):
            options = [one for one in rules.options().values() if one.group == "scoring" or one.name == "decks"]
            fields = [option_field(option, getattr(rules, option.name), lang, sends=Change) for option in options]
            return Fold("rules", self.say("rules_of_31"), fields)
        form = RuleForm(Group(rules, sought=self.state.group.sought), self.context, True, ("players",))
        seats = {"": self.say("nobody"), **self._seats()}
        last = str(draft.president) if str(draft.president) in seats else ""
        return Fold(
            "rules",
            self.say("rules", rules=rules_in_brief(rules, lang)),
            [
                Text(self.say("rules_about"), "quiet"),
                self._switch("reversed") if possibilities.can_revolt(rules.core) else None,
                self._switch("opening") if possibilities.required_opening(rules.core) else None,
                self._choice("president", last, seats) if "president_falls" in chosen(rules) else None,
                *form.start(),
                *form.house_rules(),
            ],
        )

    def _goals(self) -> dict[str, str]:
        """Each goal by its JSON: the usual ones of the game, and then each first move as the one to find."""
        draft, lang = self.draft, self.context.lang
        usual: list[Json] = [{"best_move": True}, {"gain": 1}, {"score": "31"}]
        if draft.game == PRESIDENT:
            usual = [*({"place": place} for place in range(1, self.players)), {"trick": True}]
        found = {json.dumps(win): goals.goal_words(read(win, Win)).text(lang) for win in (*usual, draft.win)}
        found["{}"] = self.say("no_goal")
        if plain := Entry(replace(draft, win={})).finished():
            for moves in first_moves(plain)[:MOST_MOVES_TO_PICK]:
                label = self.say("find", move=plain.attempt.board.move_words(moves[0], lang))
                found[json.dumps({"any_of": moves})] = label
        return found

    def _question(self) -> Blocks:
        draft, lang = self.draft, self.context.lang
        opponents = goals.OPPONENTS[draft.game]
        against = draft.against or opponents[0]
        offered = [bot for bot in opponents if bot not in ("random", "searcher") or bot == against]

        def words(name: str, about: str = "") -> Blocks:
            return [
                Field("lines", name, self.say(name), getattr(draft, name), about=about, sends=Change),
                self._fault_at(name),
            ]

        return [
            *words("question"),
            *words("explanation", self.say("explanation_about")),
            self._choice("win", json.dumps(draft.win), self._goals()),
            self._choice("against", against, {bot: goals.opponents_name(bot).text(lang) for bot in offered}),
            None if against == BEST else self._switch("open"),
            Fold("hint", self.say("hint_fold"), words("hint"), open=bool(draft.hint)),
        ]

    def _verdict(self, exercise: Exercise | None) -> tuple[str, Tone]:
        lang = self.context.lang
        if self.fault or not exercise:
            is_begun = any(self.draft.held(self.players))
            return self.fault.text(lang) if self.fault and is_begun else self.say("no_cards_yet"), "hint"
        if not exercise.has_goal:
            return say("exercises.verdict.no_goal", lang), "plain"
        if not (solution := self.state.solutions.get(exercise.key)):
            return say("exercises.verdict.working", lang), "quiet"
        is_sound = solution.winning_moves and not solution.every_move_wins
        return solving.verdict(exercise.attempt, solution, lang), "good" if is_sound else "hint"

    def _onward(self, exercise: Exercise) -> Blocks:
        lang, solution = self.context.lang, self.state.solutions.get(exercise.key)
        address = ExerciseSet([exercise]).address(self.context)
        to_book = [Text(self.say("for_the_book_about"), "quiet"), Buttons([button(SaveLesson(), lang)], small=True)]
        return [
            *(Text(note.text(lang), "quiet") for note in caveats(exercise)),
            Buttons([button(SearchOn(), lang)], small=True) if solution and solution.not_proved else None,
            Buttons([button(GoTo("try"), lang, primary=True), button(NewHand(), lang)]),
            *share(self.say("link"), address, self.context, wants_qr=False),
            Fold("lesson", self.say("for_the_book"), to_book) if solution and solution.solvable else None,
        ]


def caveats(exercise: Exercise) -> list[Sentence]:
    """What a verdict takes for granted."""
    record, win = exercise.record(), exercise.lesson.win
    if not win or not goals.depends_on_others(win):
        return []
    game = game_of(record)
    can_jump = isinstance(game, Round) and possibilities.can_jump_in(game.rules.core)
    holds = {
        "hidden": record["against"] != BEST and not record.get("open"),
        "no_jumping": record["against"] != BEST and can_jump,
    }
    return [Sentence(f"exercises.verdict.{name}") for name in holds if holds[name]]
