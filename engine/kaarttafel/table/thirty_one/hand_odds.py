"""The blocks that show the odds of one hand, for the report `hand` and for `Table("odds")`."""

from kaarttafel.table import blocks
from kaarttafel.table.blocks import Block, Hand, Text, Tile, Tiles
from kaarttafel.thirty_one import Odds
from kaarttafel.thirty_one.exact_odds import verdict
from kaarttafel.thirty_one.exact_odds.dealer import BEST, STOPPING_POINTS
from kaarttafel.thirty_one.hands import KINDS
from kaarttafel.words import Sentence, Series, percent, say

DEALERS: dict[int | str, Sentence] = {name: Sentence(f"odds.screen.{name}") for name in (BEST, "person")}
DEALERS |= {total: Series([total]) for total in reversed(STOPPING_POINTS)}


def tiles(found: Odds, lang: str) -> Tiles:
    row = [Tile(say("boards31.hand.score", lang), verdict.score_text(found.score, lang))]
    for move, (label, value, wins) in zip(("stand", "draw"), verdict.choices(found, lang), strict=False):
        note = say("boards31.hand.wins", lang, chance=wins)
        row.append(Tile(label, value, note, "good" if move == found.advice else "plain"))
    if verdict.is_open(found):
        bust, best, second = (percent(found.next_card[score], lang) for score in ("bust", "31", "14"))
        note = say("boards31.hand.or_better", lang, best=best, second=second)
        row.append(Tile(say("boards31.hand.bust", lang), bust, note))
    return Tiles(row)


def unseen_cards(found: Odds, lang: str) -> list[Block]:
    """The cards that are left, as those that bust the hand and those that do not."""
    rows, unseen = [], sum(found.unseen.values())
    safe = [kind for kind in KINDS if found.unseen[kind] and kind not in found.busting]
    for name, kinds in (("busting", found.busting), ("safe", safe)):
        shown = [blocks.card(kind, lang, note=f"{found.unseen[kind]}×") for kind in kinds]
        label = say(f"odds.screen.{name}", lang, count=sum(found.unseen[kind] for kind in kinds), unseen=unseen)
        rows += [Hand(label, shown)] if shown else []
    notes = ["odds.screen.tens_note", *(["odds.screen.not_random"] if found.hidden else [])]
    return [*rows, Text(" ".join(say(note, lang) for note in notes), "quiet")]
