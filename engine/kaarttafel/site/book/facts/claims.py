"""The chapter on seven claims. Each function checks one verdict, for the weak and the strong bot."""

from itertools import pairwise

from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.measures import label
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.effects import STAYS, by_bots, changes, lowers, samples, settled, value
from kaarttafel.site.book.facts.tables import table
from kaarttafel.words import brief_percent, number, say

Facts = dict[str, object]
# The most that the page calls next to nothing: in places, and as a share.
SLIGHT_PLACE, SLIGHT_SHARE = 0.15, 0.03


def facts(lang: str) -> Facts:
    claims = (_exchange, _extra_card, _pass_once, _jokers, _revolution, _reseat, _table_size)
    return {name: fact for claim in claims for name, fact in claim(lang).items()}


def _exchange(lang: str) -> Facts:
    outcomes = by_bots("exchange", checked=True)
    told: Facts = {"exchange_searcher": lowers(outcomes, STAYS, "the exchange gives the president the advantage", lang)}
    for bots in book_figures.BOTS:
        require(value(outcomes[bots], STAYS) > 2 * value(outcomes[bots], STAYS, 1), "more than twice as often")
        told[f"exchange_{bots}"] = brief_percent(value(outcomes[bots], STAYS), lang)
        told[f"no_exchange_{bots}"] = brief_percent(value(outcomes[bots], STAYS, 1), lang)
    return told | {"exchange_table": changes(outcomes, STAYS, lang)}


def _extra_card(lang: str) -> Facts:
    costs = {
        bots: [
            settled(book_figures.first_round(size, bots).estimate("extra_card_cost"))
            for size in book_figures.UNEVEN_TABLES
        ]
        for bots in book_figures.BOTS
    }
    most = max(max(-low, high) for found in costs.values() for _, low, high in found)
    require(most < SLIGHT_PLACE, "one card more hardly matters")
    weak, strong = ({low > 0 for _, low, high in found if low > 0 or high < 0} for found in costs.values())
    agreement = "open" if len(weak) != 1 or len(strong) != 1 else "agree" if weak == strong else "differ"
    return {
        "extra_card_most": number(most + 0.005, lang, 2),
        "extra_card_rounds": int(1 / most),
        "extra_card_bots": say(f"chapters.extra_card.{agreement}", lang),
    }


def _pass_once(lang: str) -> Facts:
    outcomes, name = by_bots("pass_once", checked=True), "moves_per_round"
    told: Facts = {"pass_once_searcher": lowers(outcomes, name, "passing once makes the game faster", lang)}
    for bots, larger in by_bots("pass_once", 6).items():
        at_four, at_six = (1 - value(one, name, 1) / value(one, name) for one in (outcomes[bots], larger))
        require(at_four < at_six < 0.2, "the saving is modest, and larger with six players")
        told |= {f"saved_{bots}": brief_percent(at_four, lang), f"saved_at_six_{bots}": brief_percent(at_six, lang)}
    return told | {"pass_once_table": changes(outcomes, name, lang)}


def _jokers(lang: str) -> Facts:
    name, outcomes = "beggar_comes_back", [by_bots(f"jokers={count}") for count in range(1, 5)]
    found = [settled(outcome.difference(name)) for pair in outcomes for outcome in pair.values()]
    most = max(high for _, _, high in found)
    require(most < SLIGHT_SHARE and min(low for _, low, _ in found) > -2 * SLIGHT_SHARE, "jokers do not help")
    told: Facts = {f"comeback_{bots}": brief_percent(value(one, name), lang) for bots, one in outcomes[0].items()}
    return told | {
        "jokers_most": number(100 * max(most, 0) + 0.05, lang, 1),
        "jokers_table": changes(outcomes[-1], name, lang),
    }


def _revolution(lang: str) -> Facts:
    outcomes = by_bots("revolution", 3, checked=True)
    told: Facts = {"revolution_searcher": lowers(outcomes, STAYS, "revolution weakens the president", lang)}
    for bots in book_figures.BOTS:
        before, after = (settled(outcomes[bots].estimate(STAYS, side)) for side in (0, 1))
        require(before[1] > 0.6, "with three players the president stays on top easily")
        require(after[1] > 0.5, "with revolution the president still stays more often than not")
        told |= {f"three_{bots}": brief_percent(before[0], lang), f"revolution_{bots}": brief_percent(after[0], lang)}
    return told | {"revolution_table": changes(outcomes, STAYS, lang), "three_fair": brief_percent(1 / 3, lang)}


def _reseat(lang: str) -> Facts:
    names, rows, shifts = (STAYS, "beggar_stays"), [], []
    outcomes = {(size, bots): one for size in (4, 6) for bots, one in by_bots("reseat", size).items()}
    for (size, bots), outcome in outcomes.items():
        found = {name: outcome.difference(name) for name in names}
        shifts += [settled(one)[0] for one in found.values()]
        cells = [
            f"**{wording.figure(name, one.difference, lang, signed=True)}** ({wording.interval(name, one, lang)})"
            for name, one in found.items()
        ]
        rows.append([f"{size}, {say(f'chapters.values.{bots}', lang)}", *cells])
    most = max(shifts, key=abs)
    exchange = min(-settled(one.difference(STAYS))[0] for one in by_bots("exchange").values())
    require(most > SLIGHT_SHARE, "moving seats makes a title stick, by enough to measure")
    require(most < exchange / 3, "that is small beside the exchange")
    require(max(shifts) - min(shifts) > SLIGHT_SHARE, "it depends on the table and on the bots")
    heads = [f"{say('chapters.columns.players', lang)}, bots", *(label(name).text(lang) for name in names)]
    return {
        "reseat_most": number(100 * most, lang, 1),
        "exchange_least": number(100 * exchange, lang),
        "reseat_table": table(heads, rows, lang),
        "reseat_samples": samples(outcomes.values(), lang),
    }


def _table_size(lang: str) -> Facts:
    for bots in book_figures.BOTS:
        for fewer, more in pairwise(book_figures.table_size(size, bots) for size in range(3, 9)):
            require(value(fewer, "no_choice") < value(more, "no_choice"), "each player more means more waiting")
            require(value(fewer, "choices_per_player") > value(more, "choices_per_player"), "and fewer choices")
            require(value(fewer, STAYS) > value(more, STAYS), "and more turnover")
        one_deck, two_decks = (book_figures.table_size(size, bots) for size in (8, 9))
        require(value(two_decks, "choices_per_player") > value(one_deck, "choices_per_player"), "choices come back")
        require(value(two_decks, "moves_per_round") > 1.5 * value(one_deck, "moves_per_round"), "rounds get long")
    few, many, crowd = (book_figures.table_size(size) for size in (3, 8, 9))
    return {
        "stays_at_three": brief_percent(value(few, STAYS), lang),
        "stays_at_eight": brief_percent(value(many, STAYS), lang),
        "idle_at_three": brief_percent(value(few, "no_choice"), lang),
        "idle_at_eight": brief_percent(value(many, "no_choice"), lang),
        "moves_at_eight": number(value(many, "moves_per_round"), lang),
        "moves_at_nine": number(value(crowd, "moves_per_round"), lang),
    }
