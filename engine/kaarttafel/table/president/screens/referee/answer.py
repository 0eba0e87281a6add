"""A ruling as blocks: the cards, what happens, the rule behind it, and the switches that would change it."""

from collections.abc import Callable, Mapping
from functools import cached_property

from kaarttafel.cards import JOKER
from kaarttafel.cards.notation import PIPS
from kaarttafel.president.house_rules.idle import chosen, rules_that
from kaarttafel.president.house_rules.interplay import interplay
from kaarttafel.president.referee import Question, Ruling, Switches, find_switches
from kaarttafel.president.referee.deciding_rules import Changes
from kaarttafel.president.referee.judging import Turn
from kaarttafel.president.referee.ruling import legal_plays, player_name
from kaarttafel.president.rulebook import possibilities
from kaarttafel.president.rulebook.state import CoreRules
from kaarttafel.table.blocks import (
    Block,
    Button,
    Buttons,
    Felt,
    Fold,
    Heading,
    Lines,
    Panel,
    Pile,
    Text,
    Tone,
    cards,
)
from kaarttafel.table.president.drawing import played_cards
from kaarttafel.table.president.moves import move_words
from kaarttafel.table.president.narration import tell_step
from kaarttafel.table.president.rule_words import change_words, chosen_names, order_words, setting_line
from kaarttafel.table.president.screens.referee.actions import PlayOn, Revolution, Switch, Try
from kaarttafel.table.president.titles import Company
from kaarttafel.table.screen import Context
from kaarttafel.words import Series, say

MOST_PLAYS_SHOWN = 12
MOST_SWITCHES_SHOWN = 6
_TONES: dict[str, Tone] = {
    "allowed": "good",
    "costly": "hint",
    "depends": "hint",
    "refused": "bad",
    "earlier": "hint",
    "open": "plain",
}
_BASE_RULES = {
    **dict.fromkeys(("lead", "must_lead"), "lead"),
    **dict.fromkeys(("higher", "too_low", "wrong_shape"), "follow"),
    **dict.fromkeys(("not_leading", "own_cards", "out_of_turn"), "turn"),
    "not_a_combination": "set",
    "pass": "pass",
}


class Answer:
    def __init__(self, question: Question, ruling: Ruling, context: Context, own_names: Mapping[str, str]) -> None:
        lang = context.lang
        self.question, self.ruling, self.lang = question, ruling, lang
        self.rules, self.own_names = question.rules, own_names
        names = tuple(player_name(seat).text(lang) for seat in range(self.rules.players))
        self.company = Company(self.rules, lang, names, ruling.seat)

    def say(self, key: str, **values: object) -> str:
        return say(f"allowed.{key}", self.lang, **values)

    @cached_property
    def switches(self) -> Switches:
        return find_switches(self.question)

    def status(self) -> tuple[str, Tone]:
        ruling = self.ruling
        if ruling.verdict == "refused" and self.question.play is None:
            return ruling.why.text(self.lang), "hint"
        status = self.say(f"verdict.{ruling.verdict}", why=ruling.why)
        if ruling.verdict == "earlier" and ruling.reason == "not_a_combination":
            status += " " + self.say("separate_turns")
        return status, _TONES[ruling.verdict]

    def blocks(self) -> list[Block | None]:
        trick = [self._tell(told) for told in self.ruling.trick]
        return [
            Text(Series(self.question.readings, "space").text(self.lang), "quiet") if self.question.readings else None,
            *self._switches(),
            self._felt(),
            Text(self.say("guessed_suits"), "quiet") if self.question.guessed_suits else None,
            *self._outcome(),
            *self._other_plays(),
            *self._grounds(),
            Fold("trick", self.say("trick_so_far"), [Lines(trick)]) if len(trick) > 1 else None,
        ]

    def _tell(self, turn: Turn) -> str:
        return tell_step(turn.step, self.company, owner=turn.owner)

    def _felt(self) -> Block | None:
        ruling, play, lang = self.ruling, self.question.play, self.lang
        if ruling.verdict == "earlier":
            return None
        pile = Pile(self.company.say("pile_empty"))
        for told in ruling.trick:
            if "trick_over" in told.step.effects:
                pile = Pile(self.company.say("pile_cleared"))
            elif told.step.lies:
                label = player_name(told.step.seat).text(lang)
                pile = Pile(label, played_cards(told.step, lang), under=pile.shown)
        piles = [pile]
        if play and play.cards:
            shown = played_cards(ruling.outcome.step, lang) if ruling.outcome else cards(play.cards, lang)
            piles.append(Pile(self.say("your_play"), shown))
        badges = [self.company.say("badge.revolution")] * (ruling.reversed and not ruling.flipped)
        badges += [self.say("flipped")] * ruling.flipped
        if ruling.locked_suits:
            badges.append(self.company.say("badge.lock", suits=" ".join(PIPS[suit] for suit in ruling.locked_suits)))
        return Felt([], piles, badges)

    def _outcome(self) -> list[Block]:
        told = self.ruling.outcome
        if told is None:
            return []
        words, step = self._tell(told), told.step
        if step.next_turn is not None and "trick_over" not in step.effects:
            words += " " + self.say("next", player=player_name(step.next_turn))
        if step.placed:
            words += " " + self.say("first_out")
        blocks: list[Block] = [Text(words, lead=self.say("then"))]
        if self.ruling.verdict == "allowed" and not step.placed:
            blocks.append(Buttons([Button(PlayOn(), self.say("play_on"))], small=True))
        return blocks

    def _other_plays(self) -> list[Block]:
        """Other readings of the same cards, and the legal moves from the hand."""
        moves, count = legal_plays(self.question, MOST_PLAYS_SHOWN)
        lists = {
            self.say("readings"): self.ruling.readings,
            self.say("from_hand" if count == len(moves) else "from_hand_some", count=count): moves,
        }
        blocks: list[Block] = []
        for label, listed in lists.items():
            row = [Button(Try(move), move_words(move).text(self.lang)) for move in listed]
            blocks += [Text("", lead=label), Buttons(row, small=True)] if row else []
        return blocks

    def _switch_button(self, changes: Changes) -> Button:
        label = Series(change_words(change, self.rules) for change in changes).text(self.lang)
        return Button(Switch(tuple(change.key for change in changes)), label)

    def _switches(self) -> list[Block]:
        verdict, found = self.ruling.verdict, self.switches
        groups: dict[str, list[Button]] = {}
        for changes, other in list(found.verdicts.items())[:MOST_SWITCHES_SHOWN]:
            groups.setdefault("possible" if self.question.play is None else other, []).append(
                self._switch_button(changes)
            )
        if found.fine_in_revolution:
            groups.setdefault("allowed", []).append(Button(Revolution(), self.say("in_revolution")))
        if found.effects:
            groups["effects"] = [self._switch_button((change,)) for change in found.effects]
        blocks: list[Block] = []
        for other, row in groups.items():
            blocks += [Text("", lead=self.say(f"switches.{other}")), Buttons(row, small=True)]
        if verdict == "refused" and not groups:
            blocks.append(Text(self.say("switches.none")))
        return blocks

    def _deciding_rules(self) -> list[str]:
        """The chosen rules that this ruling depends on: changing one of them would change the outcome."""
        found = self.switches
        changed = {change.name for changes in (*found.verdicts, found.effects) for change in changes}
        step = self.ruling.outcome and self.ruling.outcome.step
        changed |= set(step.effects) if step else set()
        in_the_position: dict[Callable[[CoreRules], bool], bool] = {
            possibilities.can_revolt: self.ruling.reversed != self.ruling.flipped,
            possibilities.can_flip: self.ruling.flipped,
            possibilities.can_jump_in: _BASE_RULES.get(self.ruling.reason) == "turn",
            possibilities.can_lock_suits: bool(self.ruling.locked_suits),
        }
        changed |= {name for allow, holds in in_the_position.items() if holds for name in rules_that(self.rules, allow)}
        decisive = {change.name for changes in found.verdicts for change in changes}
        return sorted((name for name in chosen(self.rules) if name in changed), key=lambda name: name not in decisive)

    def _grounds(self) -> list[Block]:
        if self.ruling.verdict in ("open", "earlier"):
            return []
        names, blocks = self._deciding_rules(), []
        called = chosen_names(self.rules, self.lang, self.own_names)
        for name in names:
            line = setting_line(name, getattr(self.rules, name), under=self.rules)
            blocks.append(Text(line.text(self.lang), lead=f"{called[name].text(self.lang)}."))
        base = _BASE_RULES.get(self.ruling.reason)
        if base and (not names or self.ruling.verdict == "refused"):
            blocks.insert(0, Text(self.say(f"base.{base}", order=order_words(self.rules)), lead=self.say("base_game")))
        lying = [told.step.cards for told in self.ruling.trick if told.step.lies][-1:]
        involved = {*names, *["jokers"] * any(JOKER in cards for cards in lying)}
        for meeting in interplay(self.rules, among=involved):
            blocks.append(Text(meeting.ruling.text(self.lang), lead=say("rule_form.ours", self.lang)))
        return [Panel([Heading(self.say("grounds")), *blocks])] if blocks else []
