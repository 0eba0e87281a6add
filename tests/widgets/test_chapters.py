import pytest

from kaarttafel import president, thirty_one
from kaarttafel.analysis import thirty_one as frames
from kaarttafel.analysis.president import book_figures, samples, studies
from kaarttafel.analysis.thirty_one.unseen import cards_left
from kaarttafel.widgets.chapters import Chapter
from kaarttafel.words import BadInput


def basis(chart):
    return chart.figure.layout.title.subtitle.text.replace("<br>", " ")


def test_a_chart_shows_the_stored_estimate_with_its_interval():
    rows = studies.rule("revolution", 3).query("measure == 'president_stays' and bots == 'careful'")
    _, with_rule = Chapter("nl").bars(rows, "bots", by="rule", title="").figure.data
    stored = book_figures.rule_effect("revolution", "careful", 3).estimate("president_stays", 1)
    assert (with_rule.name, with_rule.x) == ("Met de regel", ("sterk",))
    assert with_rule.y[0] == pytest.approx(100 * stored.value)
    assert with_rule.y[0] - with_rule.error_y.arrayminus[0] == pytest.approx(100 * stored.low)
    assert with_rule.y[0] + with_rule.error_y.array[0] == pytest.approx(100 * stored.high)


def test_the_caption_follows_the_rows_that_a_pupil_picks():
    rows = studies.exchanges().query("players == 6 and bots == 'lowest' and measure == 'president_stays'")
    words = basis(Chapter().lines(rows, "cards", title=""))
    assert words.startswith("6 players") and "Bots: weak." in words and "strong" not in words


def test_a_chart_of_31_names_its_dealer_and_any_other_rule():
    scores = frames.dealer_scores(thirty_one.Rules(aces="alternating"), dealer_stands=27)
    words = basis(Chapter().bars(scores, "score", "chance", title=""))
    assert "Exact" in words and "stands on 27" in words and thirty_one.Rules.options()["aces"].title.text() in words


@pytest.mark.parametrize("hand", ["KS 9H 8C", "K 9 8", "10 10C", "10 10 10C", "H 9 8"])
def test_the_cards_left_give_the_chance_of_a_bust_however_the_hand_is_typed(hand):
    left = cards_left(hand)
    assert len(left) == 52 - len(hand.split())
    assert (left["score"] == "bust").mean() == pytest.approx(thirty_one.odds(hand).next_card["bust"])


def test_the_deck_has_dutch_cards_and_a_gap_for_each_one_seen():
    left = cards_left("KS 9H 8C")
    picture = Chapter("nl").deck(left, left.query("score == '31'"), title="{count} < {total}")._repr_html_()
    assert "4 &lt; 49" in picture
    assert (picture.count(">H<"), picture.count(">V<"), picture.count("dasharray")) == (3, 4, 3)


def test_a_small_sample_holds_the_matches_that_a_table_would_play():
    def second_place(number):
        match = president.Match.start(president.Rules(), 7, rounds=2, number=number)
        while not match.over:
            match = match.next_round() if match.round.over else match.play(president.bot_move(match.round, "lowest"))
        first, second = match.results
        return second[first.index(1)]

    assert samples.second_rounds(2, 4, seed=7)["place"].tolist() == [second_place(number) for number in range(8)]


def test_a_sample_without_matches_is_refused():
    with pytest.raises(BadInput, match="size"):
        samples.second_rounds(size=0)


def test_a_label_keeps_the_decimal_of_a_small_figure():
    dealers = frames.hiding().query("dealer_stands == 26")
    (drawn,) = Chapter().bars(dealers, "hides", "player_ev", unit="per_hundred", title="").figure.data
    assert "+1.5" in drawn.text
