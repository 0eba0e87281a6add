"""The exchange: what it does to the president's chance of staying, for how long, and why."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from kaarttafel.analysis.president import book_figures, changes, running_estimates
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import HEADLINES, label
from kaarttafel.president import Match, Rules, bot_move
from kaarttafel.president.rulebook import dealing
from kaarttafel.reports.president import exchange_charts as charts
from kaarttafel.reports.president.base import (
    ROUNDS,
    STRONG,
    WEAK,
    PresidentReport,
    bots_words,
    deal_setting,
    example,
    seed_setting,
)
from kaarttafel.reports.president.exchange_charts import CARDS, STAYS
from kaarttafel.reports.president.house_rules import HouseRules
from kaarttafel.reports.results import Answers, Part, Result, Shortcut, Shortcuts
from kaarttafel.reports.settings import Choice, Slider
from kaarttafel.table.blocks import Hand, Heading, Panel, Text, Tile, Tiles, card
from kaarttafel.words import number, say

# At a table of up to six; a larger one plays fewer, longer rounds.
MATCHES = 2_000
MEASURES = HEADLINES + book_figures.EXCHANGE_MEASURES
# The key of an experiment: its bots, and either the number of cards or the one cause that it isolates.
Key = tuple[str, int | str]


def _swapped(rules: Rules) -> int:
    """What president and beggar swap under these rules, at a table that exchanges at all."""
    return dealing.exchange_size(rules.core, 0) or rules.exchange


class ExchangeReport(PresidentReport):
    """What swapping cards does for the president. `cards` and `players` follow `rules`, and the other way round."""

    NAME = WORDS = "exchange"
    CONTROLS, FOLDED = ("players", "cards", "bots", "rules"), ("seed", "deal")

    cards = Slider(Rules().exchange, CARDS, "exchange.cards", about="exchange.vices")
    bots = Choice(STRONG, {bots: bots_words(bots) for bots in (STRONG, WEAK)}, "exchange.bots")
    rules = HouseRules("exchange.rules", without=("players", "exchange", "three_card_exchange"))
    seed = seed_setting()
    deal = deal_setting()

    def after_change(self, name: str, before: Any) -> None:
        super().after_change(name, before)
        if name == "rules":
            self.change(cards=_swapped(self.rules))
        elif name == "cards" and self.cards != _swapped(self.rules):
            self.change(rules=self.rules.replace(exchange=self.cards, three_card_exchange=False))

    def answers(self) -> Answers:
        lang, bots, cards, seed = self.lang, self.bots, self.cards, self.seed
        experiments = _experiments(self.sides()[0].replace(three_card_exchange=False), bots, cards, seed)
        rules = experiments[bots, cards].sides[0]
        hands = _hands(rules, bots, seed, self.deal, lang)
        # Another match than the one whose hands lie open above it.
        table = example(say("exchange.play", lang), rules, bots, seed, self.deal, watch=False)
        # The verdict needs the chosen number of cards, and none.
        for so_far in running_estimates.growing(experiments, self.workers, needed=2):
            outcomes = so_far.outcomes
            if not outcomes:
                yield self.waiting()
                continue
            main, without = outcomes[bots, cards], outcomes[bots, 0]
            parts = [
                _tiles(main, without, lang),
                *self.idle_rules([rules] if cards else []),
                charts.place_to_place(main, lang),
                Heading(say("exchange.how_long", lang)),
                charts.lasting(main, lang),
                Heading(say("exchange.hands.heading", lang)),
                *hands,
                Shortcuts([Shortcut(say("exchange.hands.another", lang), {"deal": str(self.deal % 1000 + 1)})]),
                charts.high_cards(main, lang),
                *(_comparisons(outcomes, bots, cards, lang) if len(outcomes) == len(experiments) else ()),
                self.small_print([main]),
            ]
            verdict = _verdict(main, without, lang)
            yield Result(
                verdict
                if main.matches == without.matches == main.experiment.matches
                else say("debate.so_far", lang, verdict=verdict),
                parts,
                figures=self.figures(list(outcomes.values())),
                raw_data=self.raw_rounds([rules], bots, seed),
                example=table,
                progress=so_far.done,
            )


def _experiments(table: Rules, bots: str, chosen: int, seed: int) -> dict[Key, Experiment]:
    """In the order in which the page needs them."""
    matches = MATCHES * 6 // max(6, table.players)

    def exchanging(kind: str, cards: int) -> Experiment:
        rules = table.replace(**changes.exchanging(cards))
        return Experiment((rules,), kind, matches, ROUNDS, seed, only=MEASURES)

    found: dict[Key, Experiment] = {
        (kind, cards): exchanging(kind, cards) for kind in (bots, STRONG, WEAK) for cards in (chosen, *CARDS)
    }
    for name in book_figures.CAUSES:
        if name != "all":
            found[bots, name] = book_figures.cause_alone(
                name, found[bots, chosen].sides[0], bots, matches, ROUNDS, seed
            )
    return found


def _verdict(main: Outcome, without: Outcome, lang: str) -> str:
    rules = main.experiment.sides[0]
    cards = dealing.exchange_size(rules.core, 0)
    stays, plain = (charts.in_hundred(outcome.estimate(STAYS), lang) for outcome in (main, without))
    key = "some" if cards else "two" if rules.exchange else "none"
    figures = {
        "players": rules.players,
        "stays": stays,
        "plain": plain,
        "chance": number(100 / rules.players, lang),
    }
    return say(f"exchange.verdict.{key}", lang, count=cards, **figures)


def _tiles(main: Outcome, without: Outcome, lang: str) -> Tiles:
    def tile(outcome: Outcome, name: str, words: str = "") -> Tile:
        found = outcome.estimate(name)
        interval = say("debate.interval", lang, interval=wording.interval(name, found, lang))
        return Tile(words or label(name).text(lang), wording.figure(name, found.value, lang), interval)

    plain = [] if without is main else [tile(without, STAYS, say("exchange.without", lang))]
    others = (tile(main, name) for name in ("reign_length", "beggar_stays", "beggar_comes_back"))
    return Tiles([tile(main, STAYS), *plain, *others])


def _comparisons(outcomes: Mapping[Key, Outcome], bots: str, cards: int, lang: str) -> list[Part]:
    by_bots = {kind: [outcomes[kind, count] for count in CARDS] for kind in (STRONG, WEAK)}
    by_cause = {name: outcomes[bots, cards if name == "all" else name] for name in book_figures.CAUSES}
    return [
        Heading(say("exchange.how_many", lang)),
        charts.by_cards(by_bots, bots, lang),
        *_other_tables(bots, lang),
        Heading(say("exchange.causes.heading", lang)),
        Text(say("exchange.causes.how", lang)),
        charts.causes(by_cause, lang),
    ]


def _other_tables(bots: str, lang: str) -> list[Part]:
    """From the stored figures of the base game; nothing while those are out of date."""
    by_size = {}
    for size in book_figures.EXCHANGE_TABLES:
        stored = (book_figures.head_start(book_figures.exchange.experiment(size, count, bots)) for count in CARDS)
        by_size[size] = list(filter(None, stored))
        if len(by_size[size]) < len(CARDS):
            return []
    return [charts.by_players(by_size, lang), Text(wording.sample_words(by_size[size][0]).text(lang), "quiet")]


def _hands(rules: Rules, bots: str, seed: int, deal: int, lang: str) -> list[Part]:
    """The hands of president and beggar around the first exchange of one of the simulated matches."""
    match = Match.start(rules, seed, number=deal - 1)
    while not match.past or match.round.owed:
        if match.round.over:
            match = match.next_round()
        else:
            match = match.play(bot_move(match.round, bots, seed=seed, match=match.number, number=len(match.past)))
    game, start = match.round, match.round.start
    panels = []
    for title, seat in (("president", start.ranking[0]), ("beggar", start.ranking[-1])):
        before, after = start.hands[seat], game.hand(seat)
        rows = [_hand(f"{title}_before", before, after, lang), _hand(f"{title}_after", after, before, lang)]
        panels.append(Panel(rows if game.gifts else rows[:1]))
    told = "marked" if game.gifts else "uprising" if game.uprising else "nothing"
    return [Text(say(f"exchange.hands.{told}", lang)), *panels]


def _hand(key: str, cards: Sequence[str], other: Sequence[str], lang: str) -> Hand:
    """The cards that the other hand lacks are marked."""
    unmatched, shown = Counter(other), []
    for code in cards:
        shown.append(card(code, lang, marked=unmatched[code] <= 0))
        unmatched[code] -= 1
    return Hand(say(f"exchange.hands.{key}", lang), shown)


REPORT = ExchangeReport
