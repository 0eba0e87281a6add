"""Ready-made questions, and the debates that they stand for."""

import pytest

from kaarttafel.analysis.president import book_figures, changes
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.reports import named
from kaarttafel.reports.charts import Chart
from kaarttafel.reports.presenter import first_view, present
from kaarttafel.reports.president import debate, debate_questions
from kaarttafel.reports.results import Details
from kaarttafel.table.blocks import Text
from tests.reports.using import controls, final, opened, use, words

OURS = Rules(players=5, exchange=1, bomb=True)


def door(link="", **audience):
    return opened("debate", link, **audience, **debate.DebateReport.OPENING)


def chosen(report):
    return [one["label"] for one in controls(report)[0]["shortcuts"] if one["chosen"]]


@pytest.mark.parametrize("name", ["debate", "evening"])
def test_each_question_is_a_button_at_the_top_and_a_link(name):
    for key, asked in named(name).question.choices.items():
        pressed, linked = (opened(name, link, **named(name).OPENING) for link in ("", f"question={key}"))
        use(pressed, controls(pressed), asked.text("en"))
        assert chosen(pressed) == [asked.text("en")]
        assert pressed.settings() == linked.settings()
        assert opened(name, pressed.query()[1:], **named(name).OPENING).settings() == pressed.settings()


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        ("", "Yes, it favours the winner: with 4 players the president stays in 62% of rounds, against 22%"),
        ("question=revolution", "Yes: with 4 players the klootzak climbs to the upper half in 25% of rounds"),
        ("question=lead", "The klootzak, if you want power to change hands: with 4 players a president who leads"),
        ("question=reseat", "That depends on how you play: with 4 strong bots"),
        ("question=jokers", "It hardly matters"),
        ("question=pass_once", "Yes: with 4 players a round takes 60 moves, against 67"),
    ],
)
def test_the_usual_questions_are_answered_from_stored_figures(link, answer):
    assert answer in first_view({"report": "debate", "lang": "en", "query": link})["result"]["verdict"]


@pytest.mark.parametrize("key", debate_questions.QUESTIONS)
def test_a_question_follows_the_table_size_and_our_rules(key):
    question, report = debate_questions.QUESTIONS[key], door(f"question={key}")
    for players in range(2, 17):
        report.edit({"players": str(players)})
        assert (report.question, report.b) == (key, question.theirs(Rules(players=players)))
        assert report.sides() == door(f"question={key}&players={players}").sides()
    report.edit({"a.settings": "bomb"})
    assert report.question == key and report.b.bomb


def test_the_answer_is_the_same_for_a_group_that_already_plays_the_rule(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 150)
    results = [final(door(f"question=lead&rules=first_lead={who}&players=3")) for who in ("beggar", "president")]
    assert results[0].verdict == results[1].verdict
    names = [[trace["name"] for trace in result.charts[0].traces] for result in results]
    assert names == [["Klootzak leads", "President leads"], ["President leads", "Klootzak leads"]]


def test_a_rule_that_changes_nothing_gets_no_yes(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 300)
    assert final(door("question=exchange&players=2")).verdict.startswith("It makes no difference here")


@pytest.mark.parametrize("ours", [{"exchange": 0}, {"exchange": 0, "vice_exchange": 0, "third_exchange": 1}])
def test_a_group_whose_president_swaps_nothing_is_compared_with_the_usual_exchange(ours):
    question, rules = debate_questions.QUESTIONS["exchange"], Rules(players=3, **ours)
    theirs = question.theirs(rules)
    assert (theirs.exchange, question.side_with(rules, theirs)) == (2, 1)


@pytest.mark.parametrize(
    ("link", "said", "unsaid"),
    [
        ("question=jokers&rules=jokers=2,wild_jokers", "without jokers", "does nothing"),
        ("question=exchange&players=3", "favours the winner", "does nothing"),
        ("question=exchange&players=6&rules=exchange=1,three_card_exchange", "favours the winner", "no difference"),
        ("question=pass_once&rules=one_lap", "It makes no difference here", "matters"),
        ("question=table&players=7", "with 10 and an extra deck", "does nothing"),
    ],
)
def test_the_answer_and_its_hints_are_true_of_our_table(monkeypatch, link, said, unsaid):
    monkeypatch.setitem(debate.PRECISIONS, "usual", 100)
    result = final(door(link))
    shown = " ".join([result.verdict, *(part.text for part in result.parts[:3] if isinstance(part, Text))])
    assert said in shown
    assert unsaid not in shown


def test_another_rule_or_measure_is_no_longer_that_question():
    for link in ("question=revolution&b.bomb=true", "measure=skill&question=revolution"):
        report = door(link)
        assert report.b.revolution and chosen(report) == ["Another rule"]
        assert "question" not in report.query()


@pytest.mark.parametrize("name", ["debate", "evening"])
def test_another_rule_opens_the_folds_in_which_it_is_chosen(name):
    def unfolded(blocks):
        folds = [block for block in blocks if block["type"] == "fold" and block["open"]]
        return [found for fold in folds for found in (fold["name"], *unfolded(fold["blocks"]))]

    def form(query):
        return next(present({"report": name, "lang": "en", "query": query}))["form"]["controls"]

    assert unfolded(form("question=own")) == {"debate": ["more", "b"], "evening": ["b"]}[name]
    assert unfolded(form("")) == []


def test_a_link_without_a_question_keeps_its_sides_though_it_looks_like_one():
    four, seven = (write_code(Rules(players=players)) for players in (4, 7))
    assert [side.players for side in door(f"measure=no_choice&a={four}&b={seven}&players=5").sides()] == [5, 7]
    theirs = Rules(**changes.NO_EXCHANGE)
    assert door(f"b={write_code(theirs)}&a={write_code(OURS)}").sides() == [OURS, theirs]
    assert door("players=3&a=&b=revolution=true").measure == "president_stays"


def test_a_question_alone_is_asked_of_the_kept_group():
    alone, shared = door("lang=en&question=revolution"), door("question=revolution&players=3")
    for report in (alone, shared):
        report.meet_group(write_code(OURS), "")
    assert (alone.question, alone.sides()) == ("revolution", [OURS, OURS.replace(revolution=True)])
    assert shared.a == Rules(players=3)


def test_an_unknown_question_is_named_and_the_usual_one_stands():
    report = door("question=why")
    assert "revolution" in report.notice.text and report.question == "exchange"


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_a_class_is_asked_and_answered_in_mild_words(lang):
    for key in ("revolution", "lead", "jokers"):
        request = {"report": "debate", "lang": lang, "query": f"question={key}"}
        usual, mild = (first_view(request | {"class_code": code}) for code in (None, "4B"))
        assert "klootzak" in usual["result"]["verdict"]
        assert "klootzak" not in f"{mild['result']} {words(mild['form']['controls'])}".lower()


def test_one_chart_comes_before_what_a_phone_folds_away(monkeypatch):
    monkeypatch.setitem(debate.PRECISIONS, "usual", book_figures.MATCHES["lowest"])
    first = next(iter(door().answers()))
    assert [type(part) for part in first.parts if part][:2] == [Chart, Details]
