"""A set goes to a class, and the answers come back."""

import csv
import io
import json
import random
from pathlib import Path
from urllib.parse import quote

import pytest

from kaarttafel.cards import DECK
from kaarttafel.documents import pack_link, unpack_link
from kaarttafel.president import Round, Rules
from kaarttafel.table import present
from kaarttafel.table.answers.hand_in import read_token, tokens_in
from kaarttafel.table.exercises import Exercise, ExerciseSet
from kaarttafel.table.lessons import all_lessons
from tests.damage import damaged
from tests.released.seeing import parts
from tests.table.exercises.using import ASKED, ENDING, Page, author
from tests.table.tools import Tool


@pytest.fixture
def teacher():
    page = author(hint="Save your best card.").send("go_to", {"stage": "set"}).enter(title="Monday")
    return page.press("Add to the set")


def handed_in(link, name, *moves):
    page = Page(link)
    for move in moves:
        page.send(move) if move in ("undo", "hint") else page.play(move)
    return page.press("Hand in").enter(name=name)


def test_the_explanation_shows_only_after_trying(teacher):
    page = Page(teacher.address)
    assert "Keep the ace" not in json.dumps(page.view)
    assert [page.send("hint").status for _ in range(2)] == ["Save your best card.", "Try this: 4♣."]
    assert "misses the goal" in page.play("AS").status
    assert "Keep the ace" in page.text
    assert "Well done! Keep the ace." in page.send("restart").play("4C").play("AS").play("9C").status


def test_the_best_defence_punishes_what_the_weak_bot_lets_pass():
    dice, punished = random.Random(1), 0
    for _ in range(20):
        cards = dice.sample(DECK, 10)
        game = Round.from_hands(Rules(), [cards[:5], cards[5:]])
        best, weak = (Exercise.of(game, win={"place": 1}, against=against) for against in ("best", "lowest"))
        for move in set(best.solve(60).losing_moves) & set(weak.solve(60).winning_moves):
            assert best.attempt.play(move).answered().lost
            punished += 1
    assert punished > 3


def test_no_move_is_blamed_where_none_could_win():
    page = Page(ExerciseSet([Exercise.read(ENDING | ASKED | {"hands": ["4C 5C", "AD"]})]).link())
    assert "The goal can no longer be reached." in page.play("4C").status


def test_an_open_question_takes_any_move_and_leaves_the_words_alone():
    record = {"format": 1, "game": "31", "hands": ["8S KD 9H", "KH 9C"], "question": "{bust} {0.x}", "explanation": "{"}
    page = Page(ExerciseSet([Exercise.read(record)]).link())
    assert "{bust} {0.x}" in page.text
    assert page.send("stand").status.endswith("{")


def test_the_teacher_sees_the_very_first_moves_and_each_pupil_once(teacher):
    link = teacher.address
    sam = handed_in(link, "=Sam", "AS", "undo", "4C")
    early, late = sam.address, sam.press("Back to the hands").play("AS").play("9C").press("Hand in").address
    others = [handed_in(link, "Kim", "hint", "4C").address, handed_in(link, "", "4C").address]
    pasted = f"Here: {late}, and\n{early} {' '.join(others)} {others[0][:-9]}"
    teacher.press("Answers").send("collect", links=pasted)
    assert teacher.status.startswith("3 new hand-ins. 1 was handed in before, and counts once. Link 5 cannot be read.")
    assert teacher.charts == [[["4♣ ✓", "2 (67%)"], ["A♠", "1 (33%)"]]]
    assert "Kim" not in json.dumps(teacher.charts)
    assert "Kim" in json.dumps(teacher.enter(named=True).charts)
    rows = list(csv.reader(io.StringIO(teacher.send("download").view["download"]["text"])))
    assert [row[:4] for row in rows[1:3]] == [["'=Sam", "A♠", "yes", "no"], ["Kim", "4♣", "no", "yes"]]
    assert Page(early, teacher.storage).charts[0][0][1] == "2 (67%)"


def test_two_browsers_with_one_name_both_count_until_one_is_removed(teacher):
    links = " ".join(handed_in(teacher.address, "Sam", move).address for move in ("4C", "9C"))
    teacher.press("Answers").send("collect", links=links)
    assert "The same name came from more than one browser: Sam." in teacher.text
    asked = teacher.answer("remove_answers", pupil="0")
    assert teacher.take(asked).confirm().charts == [[["9♣ ✓", "1 (100%)"]]]


def test_the_next_pupil_on_a_device_is_another_pupil(teacher):
    page = handed_in(teacher.address, "Sam", "4C")
    first = read_token(*tokens_in(page.address))
    second = read_token(*tokens_in(page.press("another pupil").confirm().play("9C").press("Hand in").address))
    assert (second.pupil != first.pupil, second.name, second.answers[0].given) == (True, "", "9C")


def test_a_link_leaves_the_readers_own_hands_and_progress_alone(teacher):
    link, own = teacher.address, teacher.state["sets"]
    Page(link, teacher.storage).play("4C")
    again = Page(link, teacher.storage)
    assert (again.state["sets"], again.state["works"][0]["progress"][0]["moves"][0]) == (own, "4C")


def test_hands_are_put_in_order_and_removed_only_after_a_question(teacher):
    before = ExerciseSet.from_link(teacher.address).hands
    assert ExerciseSet.from_link(teacher.send("move_up", {"number": 1}).address).hands == before[::-1]
    assert len(teacher.press("Remove").state["sets"][0]["entries"]) == 2
    assert ExerciseSet.from_link(teacher.confirm().address).hands == before[:1]


def test_the_answers_are_printed_on_a_page_of_their_own(teacher):
    (answers,) = [block for block in teacher.press("On paper").blocks if block.get("style") == "page"]
    assert "First move: 4♣ or 9♣. Keep the ace." in json.dumps(answers, ensure_ascii=False)
    assert "Fox: 5♦ K♦" in teacher.text
    assert "Keep the ace" not in teacher.enter(with_answers=False).text


@pytest.mark.slow
def test_every_hand_of_the_book_can_be_in_a_set():
    for name in all_lessons():
        page = Page(lang="nl").send("go_to", {"stage": "set"}).send("add_lesson", lesson=name)
        assert Exercise.from_book(name).solve().solvable, name
        assert Page(page.address).send("hint").status
        assert "{" not in page.press("Op papier").text


def test_a_worksheet_is_handed_in_the_same_way():
    def link(lang, name, answer):
        request = {
            "screen": "worksheet",
            "lang": lang,
            "setup": {"name": "chance", "title": lang, "questions": ["1a", "2"]},
        }
        view = present(request | {"action": {"type": "change", "fields": {"name": name, "1a": answer}}})["view"]
        return next(block["address"] for block in view["blocks"] if block["type"] == "link")

    links = " ".join([link("en", "Sam", "0.25"), link("nl", "Kim", "0,25"), link("nl", "Bo", "1/3")])
    teacher = Page().press("Answers").send("collect", links=links)
    assert teacher.charts == [[["0.25", "2 (67%)"], ["1/3", "1 (33%)"]]]


def test_a_hand_in_link_has_no_class_code(teacher):
    query = {"hands": teacher.address.partition("#hands=")[2], "class": "4B"}
    pupil = Tool("exercises", query).send("play", {"cards": ["4C"]}).press("Hand in")
    assert pupil.link("own-hand")["address"].startswith("en/play/own-hand.html#answers=")


def test_links_and_a_kept_page_of_format_1_still_open():
    kept = json.loads((Path(__file__).parents[2] / "stored" / "exercises-1.json").read_text(encoding="utf-8"))
    assert "What do you lead?" in Page(kept["set"]).text
    teacher = Page(kept["hand_in"], {"exercises": kept["state"]})
    assert teacher.charts == [[["4♣ ✓", "1 (100%)"]]]
    assert teacher.send("go_to", {"stage": "edit"}).fields["hand_0"] == "4♣ 9♣ A♠"


@pytest.mark.parametrize("rounds", [60, pytest.param(1500, marks=pytest.mark.slow)])
def test_a_damaged_link_or_state_gets_an_answer_or_a_refusal(teacher, rounds):
    dice, pupil = random.Random(rounds), handed_in(teacher.address, "Sam", "4C")
    of_31 = {"format": 1, "game": "31", "hands": ["8S KD 9H", "KH 9C"], "turn": 1, "deck": "5H", "win": {"gain": 1}}
    given = ExerciseSet([Exercise.read(of_31), Exercise.read(ENDING | ASKED)]).record()
    hand_in = unpack_link(*tokens_in(pupil.address))
    states = [teacher.state, pupil.state, Page(pupil.address, teacher.storage).state, author().press("Try it").state]
    refused = 0
    for _ in range(rounds):
        for request in (
            {"visit": {"query": {"hands": pack_link(damaged(given, dice))}}},
            {"visit": {"query": {"answers": pack_link(damaged(hand_in, dice))}}, "state": teacher.state},
            {"state": damaged(dice.choice(states), dice)},
        ):
            answer = present({"screen": "exercises"} | request)
            assert ("error" in answer) != ("view" in answer)
            refused += "error" in answer
    assert rounds < refused < 3 * rounds


@pytest.mark.parametrize("width", [40, 41, 42, 43, 76])
def test_links_are_read_as_a_mail_wraps_quotes_and_redirects_them(teacher, width):
    sam, kim, bo = (handed_in(teacher.address, name, "4C").address for name in ("Sam", "Kim", "Bo"))
    wrapped = "\r\n".join(sam[at : at + width] for at in range(0, len(sam), width))
    quoted = "\n".join(f"> {kim[at : at + width]}" for at in range(0, len(kim), width))
    mail = f"{wrapped}\r\nGroetjes{'x' * width} één\n{quoted}\nhttps://filter.example/?url={quote(bo, safe='')}&data=05"
    assert [read_token(token).name for token in tokens_in(mail)] == ["Sam", "Kim", "Bo"]


def test_a_stray_hand_in_is_named_also_after_the_solver_has_run(teacher):
    links = [handed_in(teacher.address, name, "4C").address for name in ("Sam", "Kim")]
    stray = handed_in(author().address, "Bo", "AS").address
    colleague = Page(teacher.address).press("Make a hand").press("Answers")
    colleague.send("collect", links=" ".join([*links, stray]))
    assert "2 different sets" in colleague.status
    assert colleague.charts == [[["4♣ ✓", "2 (100%)"]]]


def test_a_pupil_who_opens_their_own_link_hears_that_it_must_still_be_sent(teacher):
    sam = handed_in(teacher.address, "Sam", "4C")
    assert "send it to your teacher" in Page(sam.address, sam.storage).status


def test_on_paper_a_dealer_is_told_so():
    page = Page().enter(game="thirty-one", dealer="0", win="{}", hand_1="9").send("go_to", {"stage": "print"})
    assert ("You: dealer" in page.text, "Your cards" in page.text) == (True, False)


def test_the_qr_code_stands_on_the_board_without_the_answers(teacher):
    for page in (teacher, author()):
        address = page.address
        assert page.press("Show QR code").link("own-hand")["qr"] == [address]
        assert "♣" not in json.dumps(page.view, ensure_ascii=False)
        assert page.press("Back to").address == address


def test_a_pupil_gets_to_the_editor_and_its_verdict_only_after_a_move(teacher):
    page = Page(teacher.address)
    assert "change_hand" not in [button["action"] for button in page.buttons]
    assert page.play("AS").press("Change this hand").view["departure"]


def test_a_pasted_link_becomes_an_own_set_once(teacher):
    colleague = author().send("go_to", {"stage": "set"})
    for _ in range(2):
        colleague.send("open_link", link=f"Here it is: {teacher.address} Enjoy!")
    assert [one["title"] for one in colleague.state["sets"]] == ["", "Monday"]
    assert colleague.address == teacher.address


def test_the_books_hands_are_listed_in_finished_words(teacher):
    (choices,) = [block["choices"] for block in teacher.blocks if block.get("name") == "lesson"]
    assert len(choices) == len(all_lessons())
    assert [label for _, label in choices if "{" in label] == []


def test_a_long_answer_on_a_worksheet_is_kept_and_does_not_hold_up_the_others():
    request = {"screen": "worksheet", "setup": {"name": "chance", "questions": ["1", "2"]}}
    state = present(request | {"action": {"type": "change", "fields": {"1": "x" * 401, "2": "1/4"}}})["state"]
    view = present(request | {"state": state})["view"]
    assert [part["value"] for part in parts(view) if part.get("kind") == "lines"] == ["x" * 401, "1/4"]
    assert "1 has 401 characters" in view["status"]["text"]
    assert "#answers=" not in json.dumps(view)
    view = present(request | {"state": state, "action": {"type": "change", "fields": {"1": "x"}}})["view"]
    teacher = Page().press("Answers").send("collect", links=json.dumps(view))
    assert teacher.send("download").view["download"]["text"].splitlines()[1] == "No name (1),x,1\u20444"


def test_a_name_that_is_typed_over_another_does_not_erase_that_hand_in(teacher):
    page = Page(teacher.address).play("4C").press("Hand in")
    links = [page.address, *(page.enter(name=name).address for name in ("Ann", "ann", "Bo"))]
    teacher.press("Answers").send("collect", links=" ".join(links)).enter(named=True)
    assert teacher.charts[0] == [["4♣ ✓ ann, Bo", "2 (100%)"]]


def test_a_pupil_who_opens_their_own_hand_in_gets_no_answer_to_a_hand_that_they_have_not_tried():
    second = ENDING | ASKED | {"hands": ["5C 5D 8H AS", "6C 6D KH"], "explanation": "The secret."}
    link = ExerciseSet([Exercise.read(ENDING | ASKED), Exercise.read(second)], "Test").link()
    pupil = Page(link).play("4C").press("Hand in")
    own, teachers = (json.dumps(Page(pupil.address, page.storage).view) for page in (pupil, Page(link)))
    assert "Keep the ace." in own
    assert "The secret." not in own
    assert "The secret." in teachers


def test_answers_stand_under_their_own_question_if_two_sets_have_one_position():
    teacher = author(question="Best lead?", win="{}").press("Set (").enter(title="Monday")
    other = ExerciseSet([Exercise.read(ENDING | {"question": "Worst lead?", "against": "best"})], "Friday").link()
    teacher.send("open_link", link=other).press("Answers")
    teacher.send("collect", links=Page(other).play("AS").press("Hand in").address)
    assert "Worst lead?" in teacher.text
    assert "Best lead?" not in teacher.text
