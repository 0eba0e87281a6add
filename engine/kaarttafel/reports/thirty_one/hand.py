"""This hand: stand or draw? It imports nothing of `analysis`, so it also runs in the static site."""

from collections.abc import Mapping
from functools import partial

from kaarttafel.reports.charts import Axes, Chart, Marks, bars
from kaarttafel.reports.results import Answers, Figures, Part, Result, Term
from kaarttafel.reports.settings import Cards, Choice
from kaarttafel.reports.thirty_one.bar_charts import AGAINST_YOU, FOR_YOU, NEUTRAL, chance_bars
from kaarttafel.reports.thirty_one.base import ExactReport, gone_setting, variants_setting
from kaarttafel.table.blocks import Text
from kaarttafel.table.thirty_one import hand_odds
from kaarttafel.thirty_one import Odds, odds
from kaarttafel.thirty_one.best_play.solution import SOLUTION, FirstCard, solved_for
from kaarttafel.thirty_one.exact_odds import verdict
from kaarttafel.thirty_one.exact_odds.chances import MODEL
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON, Unsolved, read_dealer
from kaarttafel.thirty_one.hands import kind_of
from kaarttafel.thirty_one.situation import read
from kaarttafel.words import Series, percent, say


class HandReport(ExactReport):
    """The exact odds of one hand of 31."""

    NAME, WORDS = "hand", "boards31.hand"
    CONTROLS = ("hand", "dealer", "dealer_stands", "rules")

    hand = Cards("10 10 7", "odds.screen.hand", about="odds.screen.hand_about")
    dealer = Cards("? 10 10", "odds.screen.dealer", about="odds.screen.dealer_about", hidden=True)
    dealer_stands = Choice[int | str](STANDS_ON, hand_odds.DEALERS, "odds.screen.dealer_stands")
    rules = variants_setting()
    gone = gone_setting()

    def worked_out(self) -> Answers:
        lang = self.lang
        if not self.hand.strip():
            yield Result(say("odds.no_hand", lang), tone="hint")
            return
        dealer = read_dealer(self.dealer_stands)
        ask = partial(odds, self.hand, self.dealer, rules=self.rules, dealer_stands=dealer, gone=self.gone)
        try:
            found = ask()
        except Unsolved:
            case = FirstCard(solved_for(self.rules), kind_of(read(self.hand)[0]))
            done = {case: 0.0}
            for solution in self.workers.answers(SOLUTION, [case], done):  # noqa: B007
                yield self.solving(done[case])
            found = ask(solutions=lambda _rules, _first: solution)
        parts: list[Part | None] = [
            hand_odds.tiles(found, lang),
            _choices(found, lang) if verdict.choices(found, lang) else None,
        ]
        if verdict.is_open(found):
            parts += [_next_card(found, lang), *hand_odds.unseen_cards(found, lang)]
            parts += [
                _hidden_card(found, lang) if found.hidden else None,
                Text(verdict.assumption(found, lang), "quiet"),
            ]
        yield Result(verdict.headline(found, lang), parts, figures=_figures(found, lang))


def _choices(found: Odds, lang: str) -> Chart:
    names, values, wins = zip(*verdict.choices(found, lang), strict=True)
    title = say("boards31.hand.choices", lang, stand=wins[0], draw=wins[1])
    chances = [100 * verdict.winning(value or 0) for value in (found.stand, found.draw)]
    texts = [f"{chance} ({value})" for chance, value in zip(wins, values, strict=True)]
    colours = [FOR_YOU if move == found.advice else NEUTRAL for move in ("stand", "draw")]
    axes = Axes("", say("boards31.hand.choices_axis", lang), sideways=True, most=100)
    return bars(title, axes, Marks(names, chances, texts, colour=colours))


def _next_card(found: Odds, lang: str) -> Chart:
    finding = "next_card" if found.busting else "next_card_safe"
    busting = Series([verdict.kind_text(kind, lang) for kind in found.busting], "or")
    title = say(f"boards31.hand.{finding}", lang, cards=busting, chance=percent(found.next_card["bust"], lang))
    gives = {kind: "✕" if score == "bust" else score for kind, score in found.next_scores.items()}
    chances = {
        f"<b>{verdict.kind_text(kind, lang)}</b><br>{gives[kind]}": share for kind, share in found.next_kinds.items()
    }
    colours = [AGAINST_YOU if score == "bust" else FOR_YOU for score in found.next_scores.values()]
    return chance_bars(title, chances, say("boards31.hand.next_axis", lang), lang, colours)


def _hidden_card(found: Odds, lang: str) -> Chart:
    def likeliest(chances: Mapping[str, float]) -> list[str]:
        return [name for name, chance in chances.items() if chance > max(chances.values()) - 1e-12]

    kinds, scores = likeliest(found.hidden), likeliest(found.dealer_scores)
    title = say(
        "boards31.hand.hidden",
        lang,
        count=len(kinds),
        cards=Series([verdict.kind_text(kind, lang) for kind in kinds], "or"),
        chance=percent(found.hidden[kinds[0]], lang),
        scores=Series(scores, "or"),
    )
    chances = {verdict.kind_text(kind, lang): share for kind, share in found.hidden.items()}
    return chance_bars(title, chances, say("boards31.hand.hidden_axis", lang), lang)


def _figures(found: Odds, lang: str) -> Figures:
    def figure(key: str) -> Term:
        return Term(key, say(f"boards31.hand.csv.{key}", lang))

    def score(name: str) -> Term:
        return Term(name, verdict.score_text(name, lang))

    rows: list[list[object]] = [[figure("score"), score(found.score), None]]
    if found.against:
        rows.append([figure("against"), found.against.text(lang), None])
        value = Term("value", say("odds.value", lang))
        rows += [[value, Term(move, say(f"odds.{move}", lang)), getattr(found, move)] for move in ("stand", "draw")]
    rows += [[figure("next_score"), score(name), chance] for name, chance in found.next_card.items()]
    for key, by_kind in (("unseen", found.unseen), ("next_kind", found.next_kinds), ("hidden", found.hidden)):
        rows += [[figure(key), Term(kind, verdict.kind_text(kind, lang)), share] for kind, share in by_kind.items()]
    return Figures({key: figure(key).words for key in ("figure", "of", "value")}, rows, MODEL)


REPORT = HandReport
