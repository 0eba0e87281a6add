"""The three kinds of answer about evenings: your chips, the seats, and one set of rules against another."""

from collections.abc import Sequence
from dataclasses import astuple

from kaarttafel.analysis.thirty_one.evening import plan, results, wording
from kaarttafel.analysis.thirty_one.evening.results import Evening
from kaarttafel.analysis.thirty_one.evening.side import Side
from kaarttafel.core import intervals
from kaarttafel.reports.results import Figures, Part, Result, Term
from kaarttafel.reports.thirty_one import evening_charts as charts
from kaarttafel.table.blocks import Fold, Grid, Text, Tile, Tiles
from kaarttafel.words import Amount, Sentence, Series, number, percent, say

Played = Sequence[Evening]
COMPARED = ("player", "dealer", "per_chip", "seat.0", "first_dealer", "reign", "swing", "broke", "seat_broke.0")
# Where more evenings end before the deck has gone round, the others do not show what is typical.
MOST_ENDED_SOONER = 0.05


def _basis(sides: Sequence[Side], evenings: int, lang: str) -> Text:
    return Text(f"{wording.basis(sides, evenings, lang)} {say('evening.small_print', lang)}", "quiet")


def _figures(columns: Sequence[str], rows: Sequence[Sequence[object]], sides: Sequence[Side], lang: str) -> Figures:
    """Each row ends in the table that it is for."""
    tables = " / ".join(wording.table(side.rules).text(lang) for side in sides)
    named = {name: say(f"evening.csv.{name}", lang) for name in (*columns, "table")}
    return Figures(named, [[*row, tables] for row in rows], sides[0].provenance())


def _evens_out(side: Side, played: Played, lang: str) -> Text | None:
    """This holds only where all seats play alike."""
    if not side.all_play_alike:
        return None
    reign, first = (results.estimate(name, played) for name in ("reign", "first_dealer"))
    chips, interval = wording.estimate_cells("first_dealer", first, lang)
    hands = wording.figure("reign", reign.value, lang)
    return Text(say("evening.evens_out", lang, hands=hands, chips=chips, interval=interval))


def your_chips(side: Side, played: Played, lang: str) -> Result:
    moments, start = plan.summary(side.hands, played), side.rules.chips
    last, ahead = moments[-1], intervals.share(sum(each.chips[-1] > start for each in played), len(played))
    known_after = [each.known_after for each in played if each.known_after]
    is_typical = 1 - len(known_after) / len(played) <= MOST_ENDED_SOONER
    mean, broke = number(last.chips.value, lang, 1), percent(last.broke.value, lang)
    tiles = [
        Tile(say("evening.at_the_end", lang), mean, charts.interval(last.chips, lang)),
        Tile(say("evening.broke", lang), broke, charts.interval(last.broke, lang, as_share=True)),
        Tile(say("evening.ahead", lang), percent(ahead.value, lang), charts.interval(ahead, lang, as_share=True)),
    ]
    if is_typical:
        known = intervals.mean(known_after)
        tiles.append(Tile(say("evening.known", lang), number(known.value, lang, 1), charts.interval(known, lang)))
    parts: list[Part | None] = [
        Tiles(tiles),
        charts.chips(start, moments, played, lang),
        charts.broke(moments, lang),
        charts.who_goes_broke(played, lang),
        charts.memory(known_after, lang) if is_typical else None,
        Text(say(f"evening.memory.{side.rules.shuffle}", lang)),
        _basis([side], len(played), lang),
    ]
    trend = "up" if last.chips.low > start else "down" if last.chips.high < start else "open"
    trend = "alike" if side.all_play_alike else trend
    verdict = say("evening.verdict", lang, hands=side.hands, broke=broke, mean=mean, start=Amount(start))
    rows = [
        [*plan.as_row(moment), sum(at <= moment.hands for at in known_after) / len(played), len(played), side.seed]
        for moment in moments
    ]
    figures = _figures((*plan.COLUMNS, "known", "evenings", "seed"), rows, [side], lang)
    return Result(f"{verdict} {say(f'evening.trend.{trend}', lang)}", parts, figures=figures)


def seats(side: Side, played: Played, lang: str) -> Result:
    players = side.rules.players
    found = {name: results.estimate(name, played) for name in results.measures(players)}
    first, last = "place.1", f"place.{players - 1}"
    shown = {name: wording.figure(name, found[name].value, lang) for name in ("dealer", "player", first, last)}
    told = [say("evening.roles", lang, dealer=shown["dealer"], player=shown["player"])]
    if players > 2:
        gap = results.difference(first, played, played, last)
        key = "differs" if gap.verdict() in ("higher", "lower") else "unclear"
        blanks = {"first": shown[first], "last": shown[last], "bound": wording.bound(first, gap, lang)}
        told.append(say(f"evening.order.{key}", lang, **blanks))
    if side.all_play_alike:
        told.insert(0, say("evening.seats_alike", lang))
    by_turn, by_seat = ([found[f"{kind}.{at}"] for at in range(players)] for kind in ("place", "seat"))
    parts = [
        charts.by_place(by_turn, lang),
        _evens_out(side, played, lang),
        charts.by_seat(by_seat, by_turn, lang),
        _basis([side], len(played), lang),
    ]
    names = {f"place.{at}": charts.place_name(at, lang) for at in range(players)}
    names |= {f"seat.{at}": charts.seat_name(at, lang) for at in range(players)}
    rows = [[Term(name, words), *astuple(found[name]), len(played), side.seed] for name, words in names.items()]
    columns = ("measure", "value", "low", "high", "evenings", "seed")
    return Result(" ".join(told), parts, figures=_figures(columns, rows, [side], lang))


def debate(sides: Sequence[Side], played: Sequence[Played], asked: Sequence[str], lang: str) -> Result:
    ours, theirs = (side.rules for side in sides)
    found = {name: results.difference(name, played[0], played[1]) for name in COMPARED}
    changed, (main, further) = ours.changes_to(theirs), asked
    if main == "seat.0" and sides[0].all_play_alike:
        # No rule can change what one seat expects then, but it can change what players win from the dealer.
        main = "player"
    rules = Series([Sentence("evening.quoted", words=theirs.in_words(name)) for name in changed], "and")
    told = [wording.change(main, found[main], lang, rules), wording.change(further, found[further], lang)]
    cells = {name: _cells(name, difference, lang) for name, difference in found.items()}
    *figures, difference, interval = cells[main]
    tiles = [
        Tile(say("debate.a", lang), figures[0], Series(map(ours.in_words, changed)).text(lang)),
        Tile(say("evening.other_rules", lang), figures[1], Series(map(theirs.in_words, changed)).text(lang)),
        Tile(say("simulation.difference", lang), difference, say("debate.interval", lang, interval=interval)),
    ]
    head = [say(key, lang) for key in ("simulation.measure", "debate.a", "evening.other_rules")]
    head.append(f"{say('simulation.difference', lang)}\n{say('simulation.range', lang)}")
    lines = [[wording.label(name, lang), a, b, f"{gap}\n{ends}"] for name, (a, b, gap, ends) in cells.items()]
    parts: list[Part | None] = [
        Tiles(tiles),
        charts.both_sides(main, [results.estimate(main, evenings) for evenings in played], found[main], lang),
        _evens_out(sides[0], played[0], lang),
        Text(say("evening.other_decks", lang), "hint") if ours.deck_count != theirs.deck_count else None,
        Fold("figures", say("debate.all_figures", lang), [Grid("", head, lines)]),
        _basis(sides, len(played[0]), lang),
    ]
    rows = [
        [Term(name, wording.label(name, lang)), *astuple(one), len(played[0]), sides[0].seed]
        for name, one in found.items()
    ]
    columns = ("measure", "a", "b", "difference", "low", "high", "evenings", "seed")
    return Result(" ".join(told), parts, figures=_figures(columns, rows, sides, lang))


def _cells(name: str, found: intervals.Difference, lang: str) -> list[str]:
    sides = [wording.figure(name, value, lang) for value in (found.a, found.b)]
    return [*sides, wording.figure(name, found.difference, lang, is_change=True), wording.interval(name, found, lang)]
