"""A live class without a server: joining, questions, and the experiment."""

import csv
import io
import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from kaarttafel import documents
from kaarttafel.core import intervals
from kaarttafel.president.scorebook.evening import NO_EXCHANGE, rules_of
from kaarttafel.rooms.actions import OF_ANY_ROOM
from kaarttafel.rooms.classroom import experiment
from kaarttafel.rooms.classroom.experiment import Finish, Seating
from kaarttafel.rooms.kinds import read_room, write_room
from kaarttafel.table.answers.guesses import Guess
from kaarttafel.table.exercises import Exercise, ExerciseSet
from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.screen import Context
from kaarttafel.words import Audience, BadInput
from tests.rooms.party import Party
from tests.table.exercises.using import ASKED, ENDING, author

STORED = Path(__file__).parents[1] / "stored"
HAND = Exercise.read(ENDING | ASKED)
GUESSES = {
    "en": [
        Guess("odds#0", "Odds", "Staying", "How often?", "63%", why="Because of the exchange."),
        Guess("odds#who", "Odds", "The edge", "Who wins?", "the dealer, just", ("you", "the dealer")),
    ],
    "nl": [Guess("odds#who", "Kansen", "Het voordeel", "Wie wint?", "de bank", ("jij", "de bank"))],
}


class Class(Party):
    """The teacher's key is `T`."""

    def __init__(self, pupils="a b c", **more):
        super().__init__("T", "class", **more)
        self.context = Context(
            Audience("en", self.room.class_code), host=replace(self.context.host, guesses=GUESSES.get)
        )
        for key in pupils.split():
            self.join(key, "")

    def name(self, key):
        return self.room.member_with(key).name

    def ask(self, *hands):
        return self.send("T", "ask_link", fields={"link": ExerciseSet(hands).link()})

    def guess(self, key, share):
        return self.send(key, "give_guess", fields={self.sees(key).of("field")[0]["name"]: str(share)})

    def bars(self, key="T"):
        return [(bar["label"], bar["figure"]) for chart in self.sees(key).of("bars") for bar in chart["bars"]]

    def saved(self, kind):
        text = self.send("T", kind).sees("T").view["download"]["text"]
        return list(csv.reader(io.StringIO(text.lstrip("\ufeff"))))

    def at_table(self, seating):
        """A party at that table, as the server would make it."""
        party = Party("x")
        party.room = self.room.new_table(seating, self.visit())
        party.present = {member.key for member in party.room.members}
        party.context = self.context
        return party


def test_pupils_join_with_one_tap_under_made_up_names_and_can_draw_another():
    party = Class(" ".join(map(str, range(60))))
    assert Class("").sees("stranger").actions == {"join"}
    assert len({pupil.name for pupil in party.room.players}) == 60
    first = party.name("7")
    assert party.press("7", "another name").name("7") != first
    assert party.name("7") in party.sees("T").json
    assert "made-up name" in party.refusal("rude", "join", fields={"name": "Rude Word"})
    party.refusal("7", "rename", fields={"own_name": "Rude Word"})
    party.refusal("screen", "watch")


@pytest.mark.parametrize("kind", ["reveal", "end_class", "save_answers", "deal_tables", "close_room", "watch", "leave"])
def test_a_pupil_never_stands_in_for_the_teacher(kind):
    party = Class().ask(HAND)
    party.present.remove("T")
    party.refusal("a", kind)
    party.refusal("a", "lock", locked=True)
    party.refusal("thief", "join", fields={"name": "Teacher"})


def test_the_teacher_locks_removes_and_gives_a_lost_place_back_with_its_answer():
    party = Class().ask(HAND).send("a", "play", cards=["4C"]).send("b", "play", cards=["AS"])
    name = party.name("a")
    party.refusal("new phone", "join", fields={"name": name})
    party.present.remove("a")
    assert [name, name] in party.sees("new phone").of("field")[0]["choices"]
    party.join("new phone", name).press("T", "Give it back")
    assert "Your answer: 4♣" in party.sees("new phone").status
    party.send("T", "remove", member=party.number("b")).press("T", "Yes")
    assert party.sees("T").status == "1 of 2 has answered."
    assert "removed" in party.sees("b").status
    assert "locked" in party.press("T", "Lock").sees("late").status


def test_a_hand_is_answered_once_and_revealed_as_a_chart_beside_the_answer():
    party = Class("a b c d").ask(HAND)
    assert party.sees("a").hand == ["4C", "9C", "AS"]
    for key, card in ("a", "AS"), ("a", "4C"), ("b", "4C"), ("c", "9C"):
        party.send(key, "play", cards=[card])
    party.press("c", "Change my answer").send("c", "play", cards=["AS"])
    party.refusal("d", "play", cards=["5D"])
    assert party.sees("T").status == "3 of 4 have answered."
    step = party.room.step
    party.press("T", "Reveal")
    assert party.bars() == party.bars("d") == [("4♣ ✓", "2 (67%)"), ("A♠", "1 (33%)")]
    assert "Keep the ace." in party.sees("T").json
    for late in (step, None):
        assert "did not count" in party.refusal("d", "play", step=late, cards=["4C"])


@pytest.mark.parametrize("kind", ["hand", "percentage", "choice"])
def test_before_the_reveal_no_device_gets_the_answer_and_no_phone_the_others_choices(kind):
    party = Class()
    ask, answer, secrets = {
        "hand": (lambda: party.ask(HAND), lambda key: party.send(key, "play", cards=["9C"]), ["Keep the ace", "✓"]),
        "percentage": (
            lambda: party.send("T", "ask_guess", guess="odds#0"),
            lambda key: party.guess(key, 7),
            ["Because"],
        ),
        "choice": (
            lambda: party.send("T", "ask_guess", guess="odds#who"),
            lambda key: party.press(key, "you"),
            ["just"],
        ),
    }[kind]
    ask()
    answer("a")
    before = [party.sees(key).view for key in "ac"]
    answer("b")
    assert [party.sees(key).view for key in "ac"] == before
    seen = [party.sees(key).json for key in "Tac"]
    party.press("T", "only the votes")
    assert party.bars() and not party.bars("a")
    seen += [party.sees(key).json for key in "Tac"]
    assert not any(secret in text for text in seen for secret in (*secrets, 'The answer"'))
    assert all(secret in party.press("T", "Reveal").sees("c").json for secret in secrets[:1])


def test_guessed_percentages_are_a_histogram_with_a_line_at_the_true_figure():
    party = Class("a b c d").send("T", "ask_guess", guess="odds#0")
    for key, share in zip("abcd", (0, 39, 31, 100), strict=True):
        party.guess(key, share)
    party.refusal("a", "give_guess", fields={f"share_{party.room.step}": "101"})
    seen = party.press("T", "Reveal").sees("T")
    assert [bar for bar in party.bars() if bar[1] != "0"] == [("0–9", "1"), ("30–39", "2"), ("90–100", "1")]
    assert seen.of("bars")[0]["line"]["value"] == 0.63
    assert [tile["figure"] for tile in seen.of("tiles")[0]["tiles"]] == ["63%", "35%"]


@pytest.mark.parametrize(("answer", "share"), [("3,5%", 0.035), ("less than 0.1%", 0.001), ("many%", None)])
def test_the_true_figure_is_read_as_the_book_writes_it(answer, share):
    assert replace(GUESSES["en"][0], answer=answer).share == share


def test_an_open_question_ticks_nothing_and_keeps_its_explanation_for_the_reveal():
    party = Class().ask(Exercise.read(ENDING | {"explanation": "Opinions differ."})).send("a", "play", cards=["AS"])
    assert "Opinions" not in party.send("T", "show_votes").sees("T").json
    assert "Opinions" in party.send("T", "reveal").sees("T").json
    assert party.bars() == [("A♠", "1 (100%)")]


def test_any_action_at_any_stage_gets_a_view_or_a_refusal():
    party, dice = Class(), random.Random(1)
    kinds = sorted({action.kind for action in (*party.room.actions, *OF_ANY_ROOM)} - {"close_room"})
    values = [None, -1, 0, 1, 2, 999, "", "odds#0", "odds#who", "exchange", "AS", True, {}, {"format": 1, "sets": [1]}]
    for _ in range(4000):
        parts = {name: dice.choice(values) for name in ("number", "member", "choice", "guess", "rule", "kept", "move")}
        fields = {"link": dice.choice(["", ExerciseSet([HAND]).link()]), "lesson": "?", "own": "0.0"}
        with suppress(BadInput):
            party.send(key := dice.choice("TTabz"), dice.choice(kinds), cards=["4C"], fields=fields, **parts)
            assert party.sees(key).status
    assert party.room.tables and party.room.asked
    assert read_room(json.loads(json.dumps(write_room(party.room)))) == party.room


def test_each_reads_a_guess_in_their_own_language():
    party = Class().send("T", "ask_guess", guess="odds#who").press("a", "the dealer")
    party.refusal("b", "give_guess", choice=2)
    party.context = replace(party.context, lang=Audience("nl"))
    party.press("b", "de bank").send("T", "reveal")
    assert party.bars() == [("jij", "0 (0%)"), ("de bank ✓", "2 (100%)")]
    assert "staat niet in het boek" in party.refusal("T", "ask_guess", guess="odds#9")


def test_every_hand_of_the_book_can_be_asked_and_answered():
    for name in all_lessons():
        party = Class("a").send("T", "ask_lesson", fields={"lesson": name})
        seen = party.sees("a")
        taps = [(button["action"], button["args"], cards) for button in seen.buttons for cards in ([], seen.hand[:1])]
        options = party.room.question.exercise.attempt.board.options()
        taps += [("choose", {"move": options[0]}, [])] + [("stand", {}, [card]) for card in seen.hand]
        fields = {field["name"]: field["value"] for field in seen.of("field")}
        for kind, parts, cards in taps:
            try:
                party.send("a", kind, **parts | {"cards": cards, "fields": fields})
            except BadInput:
                continue
        assert party.sees("T").status == "1 of 1 has answered.", name
        assert party.send("T", "show_votes").bars()[0][1] == "1 (100%)"


def test_a_set_that_the_browser_keeps_is_asked_hand_by_hand_and_the_csv_holds_all():
    kept = author().send("add_lesson", {"lesson": next(iter(all_lessons()))}).state
    party = Class("a b")
    assert "no finished hand" in party.refusal("T", "list_sets")
    party.send("T", "list_sets", kept={"format": kept["format"], "sets": kept["sets"]})
    (own,) = [field for field in party.sees("T").of("field") if field["name"] == "own"]
    assert len(own["choices"]) == 3
    party.send("T", "ask_own", fields={"own": own["value"]}).send("a", "play", cards=["AS"]).press(
        "T", "only the votes"
    )
    party.press("T", "Vote again").send("a", "play", cards=["4C"]).press("T", "Reveal").press("T", "Ask question 3")
    party.press("T", "End the class")
    assert [button["action"] for button in party.sees("T").buttons] == ["save_answers", "resume", "close_room"]
    head, *rows = party.saved("save_answers")
    assert rows == [[party.name("a"), "A♠", "4♣", ""], [party.name("b"), "", "", ""]]
    assert "What do you lead?" in head[1] and "The answer: 4♣" in head[2]
    assert "ended" in party.sees("a").status and "ended" in party.sees("late").status
    assert party.press("T", "Delete").press("T", "Yes").room.is_closed


def test_a_lesson_plan_opens_a_class_with_its_questions_and_its_worksheet():
    plan = documents.pack_link({"worksheet": "teachers/chance-worksheet", "hands": [HAND.record()]})
    party = Class(plan=plan)
    assert party.sees("a").of("link")[0]["address"] == "en/teachers/chance-worksheet.html?class=BCDFGH"
    step = party.room.step
    assert party.press("T", "Ask question 1").sees("a").hand
    assert "did not count" in party.refusal("T", "go_to", step=step)


@pytest.mark.parametrize("size", [2, 5, 8, 9, 30, 35])
def test_the_lot_seats_everyone_once_at_even_tables_half_of_them_without_any_exchange(size):
    tables = Class(" ".join(map(str, range(size)))).send("T", "deal_tables").room.tables
    sizes, sides = [len(table.pupils) for table in tables], Counter(rules_of(table.code) for table in tables)
    assert sorted(pupil for table in tables for pupil in table.pupils) == list(range(1, size + 1))
    assert max(sizes) - min(sizes) <= 1 and max(sizes) <= 4
    assert len(sides) == 2 and abs(2 * sides[NO_EXCHANGE] - len(tables)) <= 1


def test_every_pupil_has_an_even_chance_of_either_side():
    lot, code = random.Random(1), experiment.codes("exchange")[0]
    deals = (experiment.dealt(range(9), "exchange", lot) for _ in range(1000))
    counts = Counter(pupil for deal in deals for table in deal if table.code == code for pupil in table.pupils)
    assert len(counts) == 9 and all(440 < count < 560 for count in counts.values())


def test_latecomers_take_the_seats_of_bots_and_then_get_a_table_on_the_smaller_side():
    party = Class("a b c d e f g h i j k gone")
    party.present.remove("gone")
    party.send("T", "deal_tables", fields={"absent": False}).join("late", "")
    assert [len(table.pupils) for table in party.room.tables] == [4, 4, 4]
    party.press("gone", "Join a table")
    assert sorted(Counter(table.code for table in party.room.tables).values()) == [2, 2]


@pytest.mark.parametrize("rule", experiment.RULES)
def test_each_experiment_has_two_sets_of_rules_and_stored_bots_beside_the_class(rule):
    party = Class().send("T", "deal_tables", fields={"rule": rule})
    assert len({rules_of(table.code).core for table in party.room.tables}) == 2
    assert [label for label, _ in party.bars()] == ["This class: 0 of 0", "Weak bots", "Strong bots"] * 2


def test_a_table_plays_as_any_room_in_mild_words_but_its_people_are_the_teachers_business():
    party = Class("a b c d").send("T", "deal_tables")
    table = party.at_table(party.room.tables[0])
    one, other = (member.key for member in table.room.members)
    table.refusal(one, "remove", member=table.number(other))
    table.refusal(one, "confirm", asked={"type": "leave"})
    party.refusal(one, "to_bot", member=party.number(other))
    table.finish_round().next_round()
    table.room = party.send("T", "to_bot", member=party.number(other)).room.seated(table.room)
    seen = table.finish_round().sees(one)
    assert "Table 1" in seen.of("felt")[0]["badges"][0] and not {"new_game", "leave", "lock"} & seen.actions
    assert "asshole" not in seen.json.lower()
    party.room = party.room.with_rounds(table.room)
    assert [finish.aided for finish in party.room.tables[0].rounds] == [(), (party.number(other),)]
    assert "First stop" in party.refusal("T", "ask_guess", guess="odds#0")


def test_a_latecomer_is_dealt_in_at_a_table_where_only_bots_are_left():
    party = Class("a").send("T", "deal_tables").send("T", "to_bot", member=1)
    table = party.at_table(party.room.tables[0]).wait()
    table.room = party.join("late", "").room.seated(table.room)
    assert table.wait().mover == "late"


def test_the_pooled_result_counts_only_presidents_who_are_people_and_has_the_scorebooks_interval():
    party, (with_it, without) = Class("a b c"), experiment.codes("exchange")
    stays, falls, bot = Finish((1, 2, 3, -1)), Finish((2, 1, 3, -1)), Finish((-1, 1, 2, 3))
    rounds = (*[stays] * 9, bot, bot, stays, replace(stays, aided=(1,)))
    tables = Seating("x", "exchange", with_it, (), rounds), Seating("y", "exchange", without, (), (stays, falls) * 4)
    party.room = replace(party.room, tables=tables, rule="exchange")
    assert [party.bars()[at][0] for at in (0, 3)] == ["This class: 8 of 9", "This class: 0 of 7"]
    found = intervals.difference_of_shares(*(intervals.Estimate(*intervals.share(*of)) for of in ((0, 7), (8, 9))))
    assert f"from +{100 * found.low:.0f} to +{100 * found.high:.0f}" in party.sees("T").status
    _, *rows = party.saved("save_rounds")
    assert [row[-1] for row in rows if row[1] == "1"] == ["", *["yes"] * 8, "no", "", "", ""]
    assert rows[0][5:9] == [*map(party.name, "abc"), "(bot)"]


def test_a_stored_class_of_format_1_goes_on_with_its_table():
    kept = json.loads((STORED / "room-class-1.json").read_text(encoding="utf-8"))
    party, table = Class(), Party("a")
    party.room, table.room = map(read_room, kept)
    assert read_room(json.loads(json.dumps(write_room(party.room)))) == party.room
    party.room = party.room.with_rounds(table.finish_round().room)
    assert len(party.saved("save_rounds")) == 3
    assert party.saved("save_answers")[1][1:] == ["4♣", "40%"]


def test_a_table_of_the_experiment_cannot_change_its_rules():
    party = Class("a b c d e f g h").send("T", "deal_tables", fields={"rule": "bomb"})
    table = party.at_table(party.room.tables[0]).finish_round()
    pupil = table.key_in(0)
    assert {"deal", "draw"} & table.sees(pupil).actions == {"deal"}
    assert "cannot do" in table.refusal(pupil, "draw")


def test_a_pupil_alone_with_bots_cannot_try_a_round_again():
    party = Class("a b").send("T", "deal_tables", fields={"rule": "bomb"})
    table = party.at_table(party.room.tables[0]).wait().step().wait()
    (pupil,) = table.present
    assert table.room.marks
    assert "undo" not in table.sees(pupil).actions
    table.refusal(pupil, "undo")


def test_the_class_is_offered_only_hands_whose_first_move_is_a_choice():
    (field,) = [field for field in Class("a").sees("T").of("field") if field["name"] == "lesson"]
    assert {"first-hand", "31-next-card", "quick-trick"} & dict(field["choices"]).keys() == {"first-hand"}
