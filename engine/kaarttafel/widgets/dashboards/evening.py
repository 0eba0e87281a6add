"""An evening: chips over time, going broke, and what a perfect memory knows."""

from collections.abc import Sequence

from kaarttafel.analysis.thirty_one import evening
from kaarttafel.analysis.thirty_one.evening import Evening, Plan
from kaarttafel.cards.chance import SEEDS
from kaarttafel.table.blocks import Text
from kaarttafel.thirty_one.dealer import describe
from kaarttafel.widgets.results import Answers, Figures, Part, Result, Tile, Tiles
from kaarttafel.widgets.settings import Choice, Number, Slider
from kaarttafel.widgets.thirty_one import evening_charts as charts
from kaarttafel.widgets.thirty_one.board import (
    TableRules,
    ThirtyOneDashboard,
    dealer_stands_setting,
    fixed_total,
    player_stands_setting,
)
from kaarttafel.widgets.workers import SHARED
from kaarttafel.words import Sentence, Series, number, percent, say

# With fewer, the interval of the average is not to be trusted.
FEWEST_SHOWN = 30
COUNTS = (100, evening.EVENINGS, 1_000, 4_000)
BETTINGS = {name: Sentence(f"evening.betting.{name}") for name in evening.BETTINGS}
USUAL = Plan()


class EveningDashboard(ThirtyOneDashboard):
    """Many evenings of 31, played by bots."""

    NAME, WORDS, MORE = "evening", "boards31.evening", "boards31.evening.more"

    players = Slider(USUAL.rules.players, range(2, 17), "evening.players")
    hands = Slider(USUAL.hands, evening.HANDS, "evening.hands")
    betting = Choice(USUAL.betting, BETTINGS, "evening.you_bet")
    player_stands = player_stands_setting(USUAL.dealer_stands)
    rules = TableRules(USUAL.rules, USUAL.rules.options().keys() - {"players", "buy_in"})
    others_betting = Choice(USUAL.others_betting, BETTINGS, "evening.others_bet")
    dealer_stands = dealer_stands_setting()
    evenings = Choice(evening.EVENINGS, {count: Series([count]) for count in COUNTS}, "evening.evenings")
    seed = Number(USUAL.seed, SEEDS, "evening.seed", about="evening.seed_about")

    def worked_out(self) -> Answers:
        plan = Plan(
            rules=self.rules.replace(players=self.players, buy_in=USUAL.rules.buy_in),
            stands_on=fixed_total(self.player_stands),
            **{name: getattr(self, name) for name in ("hands", "betting", "others_betting", "dealer_stands", "seed")},
        )
        for played in evening.growing(plan, self.evenings, SHARED):
            done = len(played) / self.evenings
            if len(played) < FEWEST_SHOWN:
                yield Result(say("evening.starting", self.lang), tone="plain", progress=done)
            else:
                yield _result(plan, played, done, self.lang)


def _result(plan: Plan, played: Sequence[Evening], done: float, lang: str) -> Result:
    moments = evening.summary(plan, played)
    last, start = moments[-1], plan.rules.chips
    ahead = evening.share(sum(each.chips[-1] > start for each in played), len(played))
    known_after = [each.known_after for each in played if each.known_after]
    mean, broke = number(last.chips.value, lang, 1), percent(last.broke.value, lang)
    tiles = [
        Tile(say("evening.at_the_end", lang), mean, charts.interval(last.chips, lang)),
        Tile(say("evening.broke", lang), broke, charts.interval(last.broke, lang, as_share=True)),
        Tile(say("evening.ahead", lang), percent(ahead.value, lang), charts.interval(ahead, lang, as_share=True)),
    ]
    if len(known_after) >= FEWEST_SHOWN:
        known = evening.mean(known_after)
        tiles.append(Tile(say("evening.known", lang), number(known.value, lang, 1), charts.interval(known, lang)))
    parts: list[Part | None] = [
        Tiles(tiles),
        charts.chips(plan, moments, played, lang),
        charts.broke(plan, moments, lang),
        charts.memory(known_after, lang) if known_after else None,
        Text(say(f"evening.memory.{plan.rules.shuffle}", lang)),
        Text(
            say("evening.basis", lang, evenings=number(len(played), lang), seed=plan.seed, total=plan.dealer_stands),
            "quiet",
        ),
    ]
    trend = "up" if last.chips.low > start else "down" if last.chips.high < start else "open"
    dealer = describe(plan.dealer_stands, "first")
    verdict = say("evening.verdict", lang, hands=plan.hands, broke=broke, mean=mean, start=start, dealer=dealer)
    columns = {name: say(f"evening.csv.{name}", lang) for name in (*evening.COLUMNS, "known", "evenings", "seed")}
    rows = [
        [
            *evening.as_row(moment),
            sum(hands <= moment.hands for hands in known_after) / len(played),
            len(played),
            plan.seed,
        ]
        for moment in moments
    ]
    return Result(
        f"{verdict} {say(f'evening.trend.{trend}', lang)}", parts, figures=Figures(columns, rows), progress=done
    )
