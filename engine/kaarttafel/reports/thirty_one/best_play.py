"""Best play on both sides, as the edge dashboard leads with it."""

from kaarttafel.analysis import stored
from kaarttafel.analysis.thirty_one.best_play.cases import BRACKET, TOPIC
from kaarttafel.analysis.thirty_one.best_play.findings import VARIANTS, Solved
from kaarttafel.analysis.thirty_one.with_bets import WithBets
from kaarttafel.reports.charts import Axes, Chart, wrapped
from kaarttafel.reports.thirty_one.bar_charts import chip_bars, per_hundred
from kaarttafel.reports.thirty_one.edge_charts import variant_name
from kaarttafel.table.blocks import Tile, Tiles
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.best_play.solution import SOLVE, FirstCard, solved_for
from kaarttafel.thirty_one.exact_odds.verdict import kind_text
from kaarttafel.thirty_one.hands import KINDS
from kaarttafel.words import Series, say


def solved_already(rules: Rules) -> Solved | None:
    """Stored with the package, or kept from an earlier request."""
    found = [stored.at_hand(TOPIC, SOLVE, FirstCard(solved_for(rules), first)) for first in KINDS]
    return Solved(list(filter(None, found))) if all(found) else None


def variant_values() -> dict[Rules, float]:
    """The player's value with equal bets under each single change to the usual rules, as far as it is stored."""
    found = {game.rules: stored.find(TOPIC, BRACKET, game) for game in VARIANTS.values()}
    return {rules: one.middle for rules, one in found.items() if one}


def at_hand(rules: Rules) -> tuple[Solved | None, float | None, WithBets | None]:
    """As far as they are at hand: the solution, the value with equal bets, and that with the rules' own bets."""
    if solved := solved_already(rules):
        return solved, solved.player_ev, solved.betting(rules)
    return None, variant_values().get(solved_for(rules)), None


def tiles(bets: WithBets | None, equal: float, lang: str, gift: float | None = None) -> Tiles:
    """With the table's own bets, and with equal ones. `gift` is what a predictable dealer gives away with those."""
    row = [
        Tile(say("boards31.edge.equal_bets", lang), per_hundred(equal, lang), say("boards31.edge.for_the_player", lang))
    ]
    if bets:
        label, unit = (
            say("boards31.edge.own_bets", lang, limits=bets.limits()),
            say("with_bets.per_hundred_hands", lang),
        )
        row.insert(0, Tile(label, per_hundred(bets.per_hand, lang), unit))
    if bets and bets.even_limits:
        low, high = bets.even_limits
        limits = say("boards31.edge.from_to", lang, low=low, high=high)
        row.append(Tile(say("boards31.edge.even_limits", lang), limits, say("boards31.edge.lowest_to_highest", lang)))
    if gift is not None:
        unit = say("boards31.edge.gift_unit", lang)
        row.append(Tile(say("boards31.edge.gift", lang), per_hundred(gift, lang)[1:], unit))
    return Tiles(row)


def first_cards(solved: Solved, lang: str) -> Chart:
    values = {kind_text(one.first, lang): (one.low + one.high) / 2 for one in solved.solutions}
    good = [kind_text(kind, lang) for kind in solved.good_cards]
    title = say(f"boards31.edge.best_first.{'some' if good else 'none'}", lang, cards=Series(good, "or"))
    return chip_bars(title, Axes(say("odds.edge.first_card", lang), say("boards31.per_hundred", lang)), values, lang)


def variants(usual: Solved, lang: str) -> Chart | None:
    known = variant_values()
    values = {
        variant_name(*setting, lang): known[game.rules] for setting, game in VARIANTS.items() if game.rules in known
    }
    if not values:
        return None
    turned = [f"“{name}”" for name, value in values.items() if (value > 0) != (usual.player_ev > 0)]
    title = say(f"boards31.edge.best_variants.{'some' if turned else 'none'}", lang, variants=Series(turned, "or"))
    rows = {say("boards31.edge.usual_rules", lang): usual.player_ev} | values
    axes = Axes("", say("boards31.per_hundred", lang), sideways=True)
    return chip_bars(title, axes, {wrapped(name, 22): value for name, value in rows.items()}, lang, 1)
