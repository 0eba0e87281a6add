"""Why a move is a good one. A reason states only what the seat can know, and is checked before it is given."""

from collections.abc import Iterator
from functools import lru_cache

from kaarttafel.cards import card_symbol
from kaarttafel.president import notation
from kaarttafel.president.bots import careful, forced_wins
from kaarttafel.president.bots.ask_bot import bot_move
from kaarttafel.president.bots.card_counting import SURE, larger_set_threat
from kaarttafel.president.bots.exact_ending import Ending
from kaarttafel.president.bots.hand_plan import HandPlan, make_plan, plan_straights
from kaarttafel.president.bots.play_list import move_in
from kaarttafel.president.bots.play_value import SHORT_HAND, chance_to_hold, leaves_only_foul_cards
from kaarttafel.president.bots.simple import standing
from kaarttafel.president.events import effect_line
from kaarttafel.president.refusals import play_symbols
from kaarttafel.president.round import Round
from kaarttafel.president.rulebook import bits, listing, order, plays, tricks
from kaarttafel.president.rulebook.state import EFFECTS, PASS, CoreRules, Play, TableState
from kaarttafel.president.rules import Rules
from kaarttafel.words import Sentence, Series

# Up to this many, the cards that could beat a play are worth counting aloud.
FEW_CARDS = 4
# A hint answers a tap, interpreted. Its search visits this many positions, divided by the cards in the hand.
SEARCH_EFFORT = 250
# A longer hand would take more plays than that leaves.
LONGEST_SEARCHED_HAND = 20


def _say(key: str, **values: object) -> Sentence:
    return Sentence(f"president_advice.{key}", **values)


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
    core, table, ending = game.rules.core, game.table_seen_by(game.turn or 0), Ending()
    if table.size[table.turn] > LONGEST_SEARCHED_HAND:
        return None
    line, positions = ending.line, SEARCH_EFFORT // table.size[table.turn]
    if forced_wins.has_unbeatable_line(core, table, TableState(), line, positions):
        steps: list[Play] = []
        while sum(step.size for step in steps) < table.size[table.turn]:
            steps.append(move_in(line, len(steps)))
        *between, last = (play_symbols(core, step) for step in steps)
        if len(steps) > 2:
            return steps[0], _say("runs_out_later", between=Series(between[1:]), last=last)
        return steps[0], _say("runs_out", last=last) if between else None
    wins = forced_wins.wins_duel(core, table, TableState(), ending, positions)
    return (move_in(line, 0), _say("wins_duel")) if wins else None


def explain(game: Round, move: str) -> Sentence:
    """The reason for a legal move that a bot has chosen."""
    core, table = game.rules.core, game.table_seen_by(game.turn or 0)
    typed = notation.read_move(move)
    if game.owed:
        return _for_return(game, table, typed.cards)
    play = notation.to_play(core, table, typed)
    reason = _for_win(game, table, play) or next((_for_play if play.size else _for_pass)(game.rules, table, play))
    return Series([reason, _say("call")], "space") if game.needs_call(move) else reason


def _for_return(game: Round, table: TableState, cards: tuple[str, ...]) -> Sentence:
    if game.rules.return_lowest:
        return _say("give.must", count=len(cards))
    core, seat, ranks = game.rules.core, game.turn or 0, [card[0] for card in cards]
    held, lowest = [card[0] for card in game.hand(seat)], game.lowest_cards()
    if sorted(ranks) == sorted(card[0] for card in lowest):
        return _say("give.lowest", count=len(cards))
    tally = bits.rank_tally(table.held[seat], table.twins[seat], 0)
    straights = notation.cards_of(core, plan_straights(core, table.held[seat], tally))
    keeps_straights = set(cards).isdisjoint(straights)
    for card in (card for card in lowest if card[0] not in ranks):
        if held.count(card[0]) > 1:
            return _say("give.keeps_set", ranks=Sentence(f"cards.many.{card[0]}"))
        if card in straights and keeps_straights:
            return _say("give.keeps_straight", card=card_symbol(card))
    is_whole = keeps_straights and all(held.count(rank) == ranks.count(rank) for rank in ranks)
    return _say("give.whole" if is_whole else "give.least_missed", count=len(cards))


def _for_win(game: Round, table: TableState, play: Play) -> Sentence | None:
    if play.size == table.size[table.turn]:
        return _say("foul_anyway" if plays.is_foul_finish(game.rules.core, table, play) else "goes_out")
    win = _forced_win(game)
    return win[1] if win and win[0] == play else None


def _for_pass(rules: Rules, table: TableState, _: Play) -> Iterator[Sentence]:
    """The reasons to pass that hold here, the most relevant first."""
    core = rules.core
    choice = careful.next_choice(core, table, careful.WIDE, careful.ANY_MERIT)
    if choice.play.size == 0:
        choice = careful.next_choice(core, table, careful.WIDE, choice.merit)
    other = choice.play
    if other.size == 0:
        yield _say("pass.too_dear" if listing.next_play(core, table, PASS).size else "pass.only")
    plan, cards = make_plan(core, table), play_symbols(core, other)
    if other.size == table.size[table.turn] and plays.is_foul_finish(core, table, other):
        yield _say("pass.foul", cards=cards)
    if leaves_only_foul_cards(core, table, other):
        yield _say("pass.foul_later", cards=cards)
    if other.jokers:
        yield _say("pass.joker", cards=cards)
    if not other.straight and plan.straights & ~tricks.left_after(table, table.turn, other)[0]:
        yield _say("pass.straight", cards=cards)
    if _splits_set(table, other):
        yield _say("pass.set", cards=cards, ranks=Sentence(f"cards.many.{notation.rank_letter(core, other.rank)}"))
    yield _say("pass.later" if chance_to_hold(core, table, plan, other) == SURE else "pass.beatable", cards=cards)


def _splits_set(table: TableState, play: Play) -> bool:
    if play.rank == bits.JOKER_RANK:
        return play.jokers < table.jokers[table.turn]
    return not play.straight and tricks.left_after(table, table.turn, play)[0] & bits.of_rank(play.rank) != 0


def _for_play(rules: Rules, table: TableState, play: Play) -> Iterator[Sentence]:
    """The reasons that hold for a play that does not go out, the most relevant first."""
    core, plan = rules.core, make_plan(rules.core, table)
    if plays.is_foul_finish(core, table, play) and table.size[table.turn] - play.size <= SHORT_HAND:
        yield _say("sheds_foul", count=play.size)
    if plays.is_revolution(core, play):
        yield _for_revolution(core, table, play)
    if effects := tricks.ending_effects(core, table, play):
        yield _say("ends_trick", rule=effect_line(rules, EFFECTS[bits.lowest_bit(effects)]))
    if plays.skips(core, table, play) and plan.answering.seats:
        yield _say("skip")
    if chance_to_hold(core, table, plan, play) == SURE:
        yield _say("unbeatable")
    if play.straight:
        yield _say("straight", count=play.size)
    if tricks.starts_lock(table, play):
        yield _say("lock")
    if plays.wild_count(play) and play.rank != bits.JOKER_RANK:
        yield _say("wild", count=play.size)
    yield from _for_plain_set(core, table, plan, play)


def _singles(core: CoreRules, cards: int, twins: int, jokers: int) -> list[Play]:
    return [notation.single(core, card) for card in notation.cards_of(core, cards, twins, jokers)]


def _for_revolution(core: CoreRules, table: TableState, play: Play) -> Sentence:
    left, before = _singles(core, *tricks.left_after(table, table.turn, play), 0), tricks.lasting_order(table)
    middle = order.top_rank(core, 0) + order.top_rank(core, 1)
    gaining = sum(2 * card.rank > middle if before else 2 * card.rank < middle for card in left)
    return _say("revolution", count=gaining) if 2 * gaining > len(left) else _say("revolution_anyway", count=play.size)


def _for_plain_set(core: CoreRules, table: TableState, plan: HandPlan, play: Play) -> Iterator[Sentence]:
    def answers(pile: Play) -> int:
        """How many unseen cards have a rank that may go on this play, in a set of its size or by clearing it."""
        if tricks.ending_effects(core, table, pile):
            return 0
        is_reversed = plays.order_after(core, table, pile)
        strengths, clearing = (
            order.following_strengths(core, is_reversed, pile),
            plays.clearing_cards(core, is_reversed, pile),
        )
        return sum(
            bool(strengths >> order.strength(core, card) & 1 or clearing & (card.cards | card.jokers << bits.JOKER))
            for card in _singles(core, *plan.unseen[:3])
        )

    seat, level, is_whole = table.turn, standing(core, table, play), not _splits_set(table, play)
    others = [c for c in _singles(core, table.held[seat], 0, table.jokers[seat]) if c.rank != play.rank]
    weaker = [card for card in others if standing(core, table, card) < level]
    stronger = [card for card in others if standing(core, table, card) > level]
    if table.pile_size == 0:
        if play.size > plan.rivals.fewest:
            yield _say("lead.too_many", count=plan.rivals.fewest)
        if not weaker and is_whole:
            yield _say("lead.weakest", count=play.size)
        if plan.rivals.fewest == 1 == play.size and weaker and min(map(answers, weaker)) > answers(play):
            yield _say("lead.blocks")
        if is_whole and any(bits.count_of(plan.sets, card.rank) >= play.size for card in stronger):
            yield _say("lead.win_back", count=play.size)
    else:
        if 0 < table.size[table.owner] <= SHORT_HAND and table.playing >> table.owner & 1:
            yield _say("follow.blocks", count=table.size[table.owner])
        is_cheapest = all(standing(core, table, p) >= level for p in listing.legal_plays(core, table) if p.size)
        if is_whole and is_cheapest and stronger:
            yield _say("follow.cheapest", count=play.size)
    following = order.following_ranks(core, plays.order_after(core, table, play), play)
    if 0 < answers(play) <= FEW_CARDS and not larger_set_threat(core, plan.unseen, plan.answering, play, following):
        yield _say("few_follow", count=answers(play))
    if is_whole and play.size == 1 and not play.cards & plan.straights:
        yield _say("loose_card")
    yield _say("whole_set" if is_whole and play.size > 1 else "shorter", count=table.size[seat] - play.size)
