"""Best play on both sides, as the edge dashboard leads with it."""

from kaarttafel.analysis import stored
from kaarttafel.analysis.thirty_one.edges import Edge
from kaarttafel.analysis.thirty_one.equilibrium.cases import BRACKET, SOLVE, TOPIC, FirstCard
from kaarttafel.analysis.thirty_one.equilibrium.findings import VARIANTS, Solved
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.hands import KINDS
from kaarttafel.thirty_one.solution import solved_for
from kaarttafel.thirty_one.verdict import kind_text
from kaarttafel.widgets.charts import Axes, Chart, wrapped
from kaarttafel.widgets.results import Tile, Tiles
from kaarttafel.widgets.thirty_one.drawing import chip_bars, per_hundred
from kaarttafel.widgets.thirty_one.edge_charts import variant_name
from kaarttafel.words import Series, say


def solved_already(rules: Rules) -> Solved | None:
    """Stored with the package, or kept from an earlier request."""
    found = [stored.at_hand(TOPIC, SOLVE, FirstCard(solved_for(rules), first)) for first in KINDS]
    return Solved(list(filter(None, found))) if all(found) else None


def variant_values() -> dict[Rules, float]:
    """The player's value under each rule set that differs from the usual one in one option, as far as it is stored."""
    found = {game.rules: stored.find(TOPIC, BRACKET, game) for game in VARIANTS.values()}
    return {rules: one.middle for rules, one in found.items() if one}


def tiles(best: float, predictable: Edge, gift: float | None, lang: str) -> Tiles:
    """`gift` is what the predictable dealer gives away, where the two figures are for the same player and deck."""
    unit = say("boards31.edge.for_the_player", lang)
    row = [
        Tile(say("boards31.edge.both_best", lang), per_hundred(best, lang), unit),
        Tile(say("boards31.edge.this_dealer", lang), per_hundred(predictable.player_ev, lang), unit),
    ]
    if gift is not None:
        row.append(
            Tile(
                say("boards31.edge.gift", lang), per_hundred(gift, lang)[1:], say("boards31.strategy.per_hundred", lang)
            )
        )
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
