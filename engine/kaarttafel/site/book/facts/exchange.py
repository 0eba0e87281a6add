"""The chapter on what the exchange does."""

from itertools import pairwise

from kaarttafel.analysis.president import book_figures
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.effects import STAYS, by_bots, lowers, settled, value
from kaarttafel.words import brief_percent, number

PLAYERS, CARDS = 4, 2
FAIR = 1 / PLAYERS


def facts(lang: str) -> dict[str, object]:
    for bots in book_figures.BOTS:
        _check(bots)
    require(
        value(book_figures.exchange(PLAYERS, CARDS), "president_again.8") > FAIR, "only just ahead after eight rounds"
    )
    outcomes = by_bots("exchange", checked=True)
    usual, strong = book_figures.exchange(PLAYERS, CARDS), outcomes["careful"]
    shares = {
        "fair": FAIR,
        "stays": value(strong, STAYS),
        "weak_stays": value(outcomes["lowest"], STAYS),
        "without": value(strong, STAYS, 1),
        "beggar_wins": value(usual, "beggar_to_president"),
        "beggar_wins_without": value(book_figures.exchange(PLAYERS, 0), "beggar_to_president"),
        "beggar_stays": value(usual, "beggar_stays"),
        "one_card": value(book_figures.exchange(PLAYERS, 1), STAYS),
        "four_cards": value(book_figures.exchange(PLAYERS, 4), STAYS),
        "four_later": value(usual, "president_again.4"),
        "eight_later": value(usual, "president_again.8"),
    }
    return {name: brief_percent(share, lang) for name, share in shares.items()} | {
        "searcher": lowers(outcomes, STAYS, "the exchange keeps the president in power", lang),
        "top_cards": number(value(usual, "high_cards_kept.1"), lang, 1),
        "bottom_cards": number(value(usual, f"high_cards_kept.{PLAYERS}"), lang, 1),
        "dealt_cards": number(value(usual, "high_cards_dealt.1"), lang, 0),
        "reign": number(value(usual, "reign_length"), lang, 1),
    }


def _check(bots: str) -> None:
    by_cards = [book_figures.exchange(PLAYERS, cards, bots) for cards in range(5)]
    usual, stays = by_cards[CARDS], [settled(outcome.estimate(STAYS)) for outcome in by_cards]
    require(stays[CARDS][1] > 2 * FAIR, "the exchange more than doubles the president's chance")
    require(stays[0][2] < FAIR < value(by_cards[0], "beggar_to_president"), "without it, the beggar is better off")
    require(all(fewer[2] < more[1] for fewer, more in pairwise(stays)), "every card adds to it")
    require(stays[1][0] - stays[0][0] > stays[4][0] - stays[3][0], "the last card adds less than the first")
    require(value(usual, "high_cards_kept.1") > 3 and value(usual, "high_cards_kept.4") < 1, "nearly all high cards")
    require(value(usual, "beggar_to_president") < 0.1, "the beggar seldom jumps to the top")
    again = [settled(found)[0] - FAIR for found in usual.series("president_again")]
    require(again[0] > again[1] > again[3] > 0.02 and again[7] < again[0] / 8, "the advantage wears off")
    alone = {name: settled(book_figures.cause(name, bots).estimate(STAYS)) for name in book_figures.CAUSES}
    require(alone["cards"][0] > alone["all"][0] - 0.02, "the cards alone explain it")
    require(alone["lead"][2] < FAIR, "the beggar's lead works against the president")
    require(all(abs(alone[name][0] - FAIR) < 0.02 for name in ("nothing", "seats")), "the seats do next to nothing")
