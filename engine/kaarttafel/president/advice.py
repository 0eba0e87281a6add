"""Why a move is a good one. A reason states only what the seat can know, and is checked before it is given."""

from collections.abc import Iterator
from functools import lru_cache

from kaarttafel.cards import card_symbol
from kaarttafel.president import notation
from kaarttafel.president.bots import careful, endgame
from kaarttafel.president.bots.counting import SURE, at_least, count_of, rank_tally, stronger_ranks
from kaarttafel.president.bots.planning import Plan, left_after, make_plan, plan_straights, whole_ranks
from kaarttafel.president.bots.weighing import SHORT_HAND, chance_to_hold, is_revolution, leaves_only_foul_cards
from kaarttafel.president.choosing import bot_move
from kaarttafel.president.notation import NUMBERS
from kaarttafel.president.refusals import symbols
from kaarttafel.president.round import Round
from kaarttafel.president.rulebook import bits, plays, tricks
from kaarttafel.president.rulebook.listing import Listing, list_plays, listed
from kaarttafel.president.rulebook.state import EQUAL_SKIPS, CoreRules, Play, Table
from kaarttafel.words import Sentence, Series

# Up to this many, the cards that could beat a play are worth counting aloud.
FEW_CARDS = 4
# A hint answers a tap, interpreted. Its search visits this many positions, divided by the cards in the hand.
SEARCH_EFFORT = 250


def _say(key: str, **values: object) -> Sentence:
    return Sentence(f"president_advice.{key}", **values)


def _cards(play: Play) -> Sentence:
    return symbols(card for card, _ in notation.laid_out(play))


def advise(game: Round) -> tuple[str, Sentence]:
    """A good move for the seat whose turn it is, and why: a forced win if there is a short one, or else `careful`'s."""
    move = bot_move(game, "careful")
    if not game.owed and (win := _forced_win(game)):
        move = notation.write_play(game.rules.core, game.table_seen_by(game.turn or 0), win[0])
        move += "!" * game.needs_call(move)
    return move, explain(game, move)


@lru_cache(maxsize=8)
def _forced_win(game: Round) -> tuple[Play, Sentence | None] | None:
    """The first play of a forced win, and how it goes on, if it does."""
    table, line = game.table_seen_by(game.turn or 0), endgame.Line()
    search = (game.rules.core, table, Table(), Listing(), line, SEARCH_EFFORT // table.size[table.turn])
    if endgame.has_unbeatable_line(*search):
        steps: list[Play] = []
        while sum(step.size for step in steps) < table.size[table.turn]:
            steps.append(listed(line, len(steps)))
        first, *rest = steps
        if len(rest) > 1:
            return first, _say("runs_out_later", between=Series(map(_cards, rest[:-1])), last=_cards(rest[-1]))
        return first, _say("runs_out", last=_cards(rest[0])) if rest else None
    return (endgame.first_move(line), _say("wins_duel")) if endgame.wins_duel(*search) else None


def explain(game: Round, move: str) -> Sentence:
    """The reason for a legal move that a bot has chosen."""
    core, table = game.rules.core, game.table_seen_by(game.turn or 0)
    typed = notation.read_move(move)
    if game.owed:
        return _for_return(game, table, typed.cards)
    play = notation.to_play(core, table, typed)
    reason = _for_win(game, table, play) or next((_for_play if play.size else _for_pass)(core, table, play))
    return Series([reason, _say("call")], "space") if game.needs_call(move) else reason


def _for_return(game: Round, table: Table, cards: tuple[str, ...]) -> Sentence:
    if game.rules.return_lowest:
        return _say("give.must", count=len(cards))
    seat = game.turn or 0
    tally = rank_tally(table.held[seat], table.twins[seat])
    straights = plan_straights(game.rules.core, table.held[seat], tally)
    ranks = [NUMBERS[card] >> 2 for card in cards]
    breaks_straight = any(straights >> NUMBERS[card] & 1 for card in cards)
    is_whole = all(count_of(tally, rank) == ranks.count(rank) for rank in ranks) and not breaks_straight
    spared = [card for card in game.lowest_cards() if NUMBERS[card] >> 2 not in ranks]
    if sorted(ranks) == sorted(NUMBERS[card] >> 2 for card in game.lowest_cards()):
        return _say("give.lowest", count=len(cards))
    for card in spared:
        if count_of(tally, NUMBERS[card] >> 2) > 1:
            return _say("give.keeps_set", ranks=Sentence(f"cards.many.{card[0]}"))
        if straights >> NUMBERS[card] & 1 and not breaks_straight:
            return _say("give.keeps_straight", card=card_symbol(card))
    return _say("give.whole" if is_whole else "give.least_missed", count=len(cards))


def _for_win(game: Round, table: Table, play: Play) -> Sentence | None:
    if play.size == table.size[table.turn]:
        return _say("foul_anyway" if plays.is_foul_finish(game.rules.core, table, play) else "goes_out")
    win = _forced_win(game)
    return win[1] if win and win[0] == play else None


def _for_pass(core: CoreRules, table: Table, _: Play) -> Iterator[Sentence]:
    """True reasons to pass, the most telling first."""
    choice = careful.next_choice(core, table, careful.WIDE, careful.ANY_MERIT)
    if choice.play.size == 0:
        choice = careful.next_choice(core, table, careful.WIDE, choice.merit)
    other = choice.play
    if other.size == 0:
        yield _say("pass.only" if list_plays(core, table, Listing(), 0) == 1 else "pass.too_dear")
    plan, cards = make_plan(core, table), _cards(other)
    if other.size == table.size[table.turn] and plays.is_foul_finish(core, table, other):
        yield _say("pass.foul", cards=cards)
    if core.no_finish_on_two and leaves_only_foul_cards(core, table, other):
        yield _say("pass.foul_later", cards=cards)
    if other.jokers:
        yield _say("pass.joker", cards=cards)
    if not other.straight and plan.straights & ~left_after(table, other)[0]:
        yield _say("pass.straight", cards=cards)
    if _splits_set(table, other):
        yield _say("pass.set", cards=cards, ranks=Sentence(f"cards.many.{notation.RANK_LETTERS[other.rank]}"))
    yield _say("pass.later" if chance_to_hold(core, table, plan, other) == SURE else "pass.beatable", cards=cards)


def _splits_set(table: Table, play: Play) -> bool:
    if play.rank == bits.JOKER_RANK:
        return play.jokers < table.jokers[table.turn]
    return not play.straight and left_after(table, play)[0] & bits.of_rank(play.rank) != 0


def _for_play(core: CoreRules, table: Table, play: Play) -> Iterator[Sentence]:
    """True reasons for a play that does not go out, the most telling first."""
    plan = make_plan(core, table)
    if plays.is_foul_finish(core, table, play) and table.size[table.turn] - play.size <= SHORT_HAND:
        yield _say("sheds_foul", count=play.size)
    if is_revolution(core, play):
        yield _for_revolution(table, play)
    if plays.is_bomb(core, play):
        yield _say("bomb")
    if tricks.ending_effects(core, table, play):
        yield _say("cut" if plays.is_cut(core, play) else "clear")
    if chance_to_hold(core, table, plan, play) == SURE:
        yield _say("unbeatable")
    if play.straight:
        yield _say("straight", count=play.size)
    if core.suit_lock and tricks.starts_lock(table, play):
        yield _say("lock")
    if core.equal == EQUAL_SKIPS and plays.is_equal(core, table, play) and plan.answering.most:
        yield _say("skip")
    if plays.wild_count(play) and play.rank != bits.JOKER_RANK:
        yield _say("wild", count=play.size)
    yield from _for_plain_set(core, table, plan, play)


def _for_revolution(table: Table, play: Play) -> Sentence:
    cards, twins = left_after(table, play)
    weak = bits.ALL_CARDS & ~stronger_ranks(table, bits.TWO // 2) & ~bits.of_rank(bits.TWO // 2)
    gaining = bits.count_cards(cards & weak, twins & weak)
    if 2 * gaining > bits.count_cards(cards, twins):
        return _say("revolution", count=gaining)
    return _say("revolution_anyway", count=play.size)


def _for_plain_set(core: CoreRules, table: Table, plan: Plan, play: Play) -> Iterator[Sentence]:
    held, above = table.held[table.turn], stronger_ranks(table, play.rank)
    weaker = held & ~above & ~bits.of_rank(play.rank)
    higher = bits.count_cards(plan.unseen.cards & above, plan.unseen.twins & above)
    higher += plan.unseen.jokers if play.rank != bits.JOKER_RANK else 0
    is_whole = not _splits_set(table, play)
    if table.pile_size == 0:
        if play.size > plan.rivals.fewest and not core.more_cards:
            yield _say("lead.too_many", count=plan.rivals.fewest)
        if not weaker and is_whole:
            yield _say("lead.weakest", count=play.size)
        if plan.rivals.fewest == 1 == play.size and weaker:
            yield _say("lead.blocks")
        if at_least(plan.sets, play.size) & above and is_whole:
            yield _say("lead.win_back", count=play.size)
    else:
        if 0 < table.size[table.owner] <= SHORT_HAND:
            yield _say("follow.blocks", count=table.size[table.owner])
        beating = stronger_ranks(table, table.pile_rank)
        cheaper = whole_ranks(at_least(rank_tally(held, table.twins[table.turn]), table.pile_size)) & weaker & beating
        if is_whole and play.cards & beating and not cheaper and held & above:
            yield _say("follow.cheapest", count=table.pile_size)
    if 0 < higher <= FEW_CARDS and not (core.red_twos and play.rank == bits.TWO):
        yield _say("few_higher", count=higher)
    if is_whole and play.size == 1 and not play.cards & plan.straights:
        yield _say("loose_card")
    yield _say("whole_set" if is_whole and play.size > 1 else "shorter", count=table.size[table.turn] - play.size)
