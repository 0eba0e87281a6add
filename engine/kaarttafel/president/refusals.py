"""Why a move is refused, in words: what is there, the rule, and what would work. The rulebook supplies all three."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kaarttafel.cards import JOKER, SUITS, card_symbol
from kaarttafel.cards.notation import PIPS
from kaarttafel.core.games import IllegalMove
from kaarttafel.president import notation
from kaarttafel.president.bots.simple import lowest_play
from kaarttafel.president.notation import Move
from kaarttafel.president.rulebook import bits, dealing, listing, order, plays, possibilities, tricks
from kaarttafel.president.rulebook.core import JOKER_STRENGTH
from kaarttafel.president.rulebook.state import NOBODY, PASS, CoreRules, Play, TableState, Verdict
from kaarttafel.president.rules import Rules
from kaarttafel.words import Sentence, Series, known


def symbols(cards: Iterable[str]) -> Sentence:
    return Series(map(card_symbol, cards), "space")


def play_symbols(rules: CoreRules, play: Play) -> Sentence:
    return symbols(card for card, _ in notation.laid_out(rules, play))


def _say(key: str, **values: object) -> Sentence:
    return Sentence(f"president_refusals.{key}", **values)


def _amount(count: int) -> Sentence:
    return _say(f"amount.{count}") if count <= 8 else Series([count])


def not_held(cards: Iterable[str], hand: Sequence[str]) -> IllegalMove:
    missing = Counter(cards) - Counter(hand)
    key = "not_held_twice" if set(missing) <= set(hand) else "not_held"
    return IllegalMove("not_held", _say(key, cards=Series(map(card_symbol, missing), "or")))


def wrong_count(owed: int) -> IllegalMove:
    return IllegalMove("wrong_count", _say("wrong_count", count=owed, amount=_amount(owed)))


def not_lowest(lowest: Sequence[str]) -> IllegalMove:
    return IllegalMove("not_lowest", _say("not_lowest", cards=symbols(lowest)))


def exchange_first() -> IllegalMove:
    return IllegalMove("out_of_turn", _say("exchange_first"))


def reason_of(verdict: Verdict) -> str:
    """The `reason` that programs get for a verdict."""
    return "not_a_combination" if Verdict.NO_COMBINATION <= verdict <= Verdict.SET_TOO_BIG else verdict.name.lower()


def refuse_play(verdict: Verdict, rules: Rules, table: TableState, move: Move, play: Play) -> IllegalMove:
    """The refusal: the verdict's own sentence, or else what the pile requires; then a move that would work."""
    core, key = rules.core, verdict.name.lower()
    if verdict == Verdict.ROUND_OVER:
        return IllegalMove(key, _say(key))
    if verdict == Verdict.NOT_HELD:
        return not_held(move.cards, notation.hand_of(core, table, table.turn))
    if verdict == Verdict.OUT_OF_TURN:
        return IllegalMove(key, Series([_say(key), _jumping(core, table)], "space"))
    if verdict == Verdict.NO_COMBINATION:
        key = "no_set_or_straight" if plays.has_straights(core) else "no_set"
        key = ("joker_does_not_fit" if plays.wild_joker_count(core, 1) else "joker_not_wild") if move.stand_ins else key
    low, high = (_rank(core, rank) for rank in (order.top_rank(core, True), bits.HIGHEST))
    cards, meant, opening = map(symbols, (move.cards, move.stand_ins, notation.cards_of(core, table.opening)))
    own = _say(key, cards=cards, meant=meant, suits=_locked_suits(table), low=low, high=high, opening=opening)
    parts = [own] if known(own.key) else _what_the_pile_asks(core, table)
    if verdict == Verdict.WRONG_SUIT:
        parts += _also(_on_anything(core, table))
    if known(f"president_refusals.rule.{key}"):
        parts.insert(0, _say(f"rule.{key}", pile=describe_pile(core, table)))
    return IllegalMove(reason_of(verdict), Series([*parts, _way_out(core, table)], "space"))


def _jump(rules: CoreRules, table: TableState) -> Sentence | None:
    """The cards that would complete the four."""
    size, rank = plays.jump_size(rules, table.row), table.pile_rank
    one, many = _rank(rules, rank, "one"), _rank(rules, rank, "many")
    return _say("jump", count=size, amount=_amount(size), one=one, many=many) if size else None


def _jumping(rules: CoreRules, table: TableState) -> Sentence:
    """What this player may do out of turn."""
    if tricks.can_jump(rules, table, table.turn):
        return _say("try_jump", cards=play_symbols(rules, listing.next_play(rules, table, PASS)))
    jump = _jump(rules, table)
    return _say("only_jump", jump=jump) if jump and plays.may_jump(table, table.turn) else _say("wait")


def _rank(rules: CoreRules, rank: int, form: str = "rank") -> Sentence:
    return Sentence(f"cards.{form}.{notation.rank_letter(rules, rank)}")


def _stepped_two(rules: CoreRules, strength: int) -> Sentence | None:
    """The 2 with this strength, under a rule that ranks the 2s by suit."""
    twos = notation.cards_of(rules, rules.best_two | rules.second_two)
    return next((card_symbol(c) for c in twos if order.strength(rules, notation.single(rules, c)) == strength), None)


def describe_pile(rules: CoreRules, table: TableState) -> Sentence:
    """`a pair of 9s`, `a straight from 5 to 7`."""
    size, rank = table.pile_size, table.pile_rank
    if table.pile_straight:
        return _say("pile.straight", low=_rank(rules, rank), high=_rank(rules, rank + size - 1))
    if size == 1:
        return _stepped_two(rules, table.pile_strength) or _rank(rules, rank, "one")
    return _say("pile.pair" if size == 2 else "pile.set", amount=_amount(size), ranks=_rank(rules, rank, "many"))


def _what_the_pile_asks(rules: CoreRules, table: TableState) -> list[Sentence]:
    pile, size = describe_pile(rules, table), table.pile_size
    if table.pile_straight:
        direction = _say("higher" if table.following_ranks & bits.of_rank(table.pile_rank + 1) else "lower")
        parts = [_say("need_straight", pile=pile, amount=_amount(size), direction=direction)]
    elif ranks := _following_ranks(rules, table):
        shape = _say(
            "shape_or_more" if _larger_set_ranks(rules, table) == table.following_ranks else "shape",
            count=size,
            amount=_amount(size),
        )
        parts = [_say("need_set", pile=pile, shape=shape, rank=ranks)]
    else:
        parts = [_say("nothing_follows", pile=pile)]
    parts += [_say("reversed")] * table.reversed
    parts += [_say("locked", suits=_locked_suits(table))] * bool(table.locked_suits)
    any_rank_if_larger = _larger_set_ranks(rules, table) & ~table.following_ranks != 0
    larger = [_say("larger_set", amount=_amount(size + 1))] * any_rank_if_larger
    return parts + _also(larger + _on_anything(rules, table))


def _larger_set_ranks(rules: CoreRules, table: TableState) -> int:
    can_grow = not table.pile_straight and table.pile_size < plays.largest_set(rules)
    return plays.larger_set_ranks(rules, table.following_ranks) if can_grow else 0


def _following_ranks(rules: CoreRules, table: TableState) -> Sentence | None:
    """`10s or higher`, from the strengths that the rulebook lets follow."""
    size, cards = table.pile_size, notation.cards_of(rules, dealing.pack_cards(rules))
    levels = {card: order.strength(rules, notation.single(rules, card)) for card in cards}
    scale = set(levels.values())
    good = [level for level in sorted(scale) if table.following_strengths >> level & 1]
    has_jokers = rules.jokers >= size
    jokers_follow = has_jokers and table.following_strengths >> JOKER_STRENGTH & 1 == 1
    form = "one" if size == 1 else "many"
    jokers = Sentence(f"cards.{form}.{JOKER}")
    if not good:
        return jokers if jokers_follow else None
    is_upward = good[-1] == max(scale)
    nearest = good[0] if is_upward else good[-1]
    ranks = dict.fromkeys(card[0] for card in cards if levels[card] == nearest)
    name: Sentence = Series((Sentence(f"cards.{form}.{rank}") for rank in ranks), "or")
    if two := _stepped_two(rules, nearest):
        name = two if size == 1 else _say("twos_with", card=two)
    is_implied = is_upward and nearest < JOKER_STRENGTH
    if len(good) > 1 or (is_implied and jokers_follow):
        name = _say("or_higher" if is_upward else "or_lower", rank=name)
    if has_jokers and jokers_follow != is_implied and not table.clearing_cards & bits.JOKERS:
        return _say("or_jokers" if jokers_follow else "but_no_jokers", ranks=name, jokers=jokers)
    return name


def _on_anything(rules: CoreRules, table: TableState) -> list[Sentence]:
    """What may go on the pile whatever its shape, its rank or a lock."""
    found = [_say("bomb")] * plays.is_bomb(rules, possibilities.set_of(bits.HIGHEST, 4))
    cards = table.clearing_cards & (dealing.pack_cards(rules) | bits.JOKERS * (rules.jokers > 0))
    for rank in range(bits.JOKER_RANK + 1):
        if cards & bits.of_rank(rank) == bits.of_rank(rank):
            found.append(_say("any_number", ranks=_rank(rules, rank, "many")))
        else:
            found += [_say("alone", card=card_symbol(c)) for c in notation.cards_of(rules, cards & bits.of_rank(rank))]
    jump = _jump(rules, table)
    return [*found, jump] if jump else found


def _also(others: list[Sentence]) -> list[Sentence]:
    return [_say("also", plays=Series(others, "or"))] if others else []


def _locked_suits(table: TableState) -> Sentence:
    tally = {suit: bits.tally_of(table.locked_suits, number) for number, suit in enumerate(SUITS)}
    pips = [PIPS[suit] for suit, count in tally.items() for _ in range(min(count, 1) if table.pile_straight else count)]
    return Series(pips, "space")


def _way_out(rules: CoreRules, table: TableState) -> Sentence:
    if table.interrupted != NOBODY:
        return _jumping(rules, table)
    play = lowest_play(rules, table)
    play = play if play.size else listing.next_play(rules, table, play)
    if play.size == 0:
        return _say("only_pass")
    key = "try_lead" if table.pile_size == 0 else "try_or_pass" if listing.may_pass(rules, table) else "try"
    return _say(key, cards=play_symbols(rules, play))
