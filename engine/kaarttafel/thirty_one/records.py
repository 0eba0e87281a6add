"""Opening and replaying records of 31: the rules, the cards and the moves."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from kaarttafel.cards import DECK, JOKER, SUITS, card_name, read_cards
from kaarttafel.cards.chance import SEEDS
from kaarttafel.core.games import THIRTY_ONE, IllegalRecord, opened, play_through
from kaarttafel.documents import field, list_field, whole_field
from kaarttafel.thirty_one import set_position
from kaarttafel.thirty_one.game import Game
from kaarttafel.thirty_one.hands import kind_of, ranks_meant, score_name
from kaarttafel.thirty_one.moves import Move, read_move
from kaarttafel.thirty_one.position import Cards, Opening
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.shuffles import Shuffles
from kaarttafel.words import BadInput

KEYS = (
    *("format", "game", "rules", "dealer", "chips", "deck", "rest", "shuffles", "seed", "match", "hand", "dealt"),
    *("bought", "seen", "moves", "you", "dealer_stands", "memory", "hands", "bets", "hidden", "turn"),
)
MAX_MOVES = 100_000
MAX_HANDS = 20_000
MAX_CHIPS = 10**10
_SEATS = Rules.options()["players"].values
_NOTATION = frozenset(DECK)


def read_record(record: object) -> Game:
    """The game after the record's last move. An illegal move raises `IllegalMove`."""
    return play_through(*read_start(record))


def replay(record: object, lang: str = "en") -> dict[str, Any]:
    """The position after the last move, or the first illegal move with its reason."""
    try:
        game = read_record(record)
    except IllegalRecord as illegal:
        return illegal.answer(lang)
    seen = game.view(game.dealer)
    return {
        "legal": True,
        "hand": game.number,
        "phase": str(game.phase),
        "dealer": game.dealer,
        "turn": game.turn,
        "chips": list(game.chips),
        "bets": list(seen.bets),
        "hands": [" ".join(cards) for cards in game.hands],
        "scores": [None if score is None else score_name(score) for score in seen.scores],
        "options": game.options(),
    }


def read_start(record: Any) -> tuple[Game, list[Move]]:
    """The position that a record starts from, and its moves, which are not yet checked against the rules."""
    record = opened(record, THIRTY_ONE, KEYS)
    moves = [read_move(text) for text in list_field(record, "moves", str, MAX_MOVES, [])]
    rules = _rules(record)
    seats = rules.players
    hands, deck = _cards(record, rules)
    number = whole_field(record, "hand", range(1, 10**9), 1)
    shuffles = Shuffles(whole_field(record, "seed", SEEDS, 0), whole_field(record, "match", SEEDS, 0), (), number + 1)
    pack = Counter(deck + [card for cards in hands for card in cards])
    if field(record, "rest", bool, record.get("deck") is None):
        deck += shuffles.deck(number, list((Counter(DECK * rules.deck_count) - pack).elements()))
    chips = _by_seat(record, "chips", seats, rules.chips)
    dealer = whole_field(record, "dealer", range(seats), 0)
    if not chips[dealer] or chips.count(0) == seats - 1:
        raise BadInput("game31.record.no_chips")
    deck = set_position.cards_in_order(hands, dealer, chips) + deck if hands else deck
    if len(deck) < seats:
        raise BadInput("game31.record.short_deck", count=seats)
    shuffles = shuffles._replace(recorded=_shuffles(record, rules, deck))
    dealt = whole_field(record, "dealt", range(10**9), 0)
    seen = whole_field(record, "seen", range(len(deck) + 1), 0)
    opening = Opening(number, dealer, dealt, chips, _by_seat(record, "bought", seats, 0), tuple(deck), seen)
    game = Game.from_opening(rules, opening, shuffles)
    if hands:
        bets = _by_seat(record, "bets", seats, 0) if record.get("bets") is not None else None
        hidden = whole_field(record, "hidden", range(1, len(DECK)), None)
        game = set_position.reach(game, hands, bets, hidden, whole_field(record, "turn", range(seats), None))
    return game, moves


def _rules(record: Mapping[str, Any]) -> Rules:
    settings = Rules.read_settings(field(record, "rules", dict, {}))
    for key in ("hands", "chips"):
        if listed := field(record, key, list, None):
            if len(listed) not in _SEATS:
                raise BadInput("game31.record.seats", key=key, low=_SEATS[0], high=_SEATS[-1])
            settings.setdefault("players", len(listed))
    return Rules.read(settings)


def _by_seat(record: Mapping[str, Any], key: str, seats: int, default: int) -> tuple[int, ...]:
    amounts = list_field(record, key, int, len(_SEATS) + 1, [default] * seats)
    if len(amounts) != seats:
        raise BadInput("game31.record.one_per_seat", key=key, count=seats)
    return tuple(whole_field({key: amount}, key, range(MAX_CHIPS + 1)) for amount in amounts)


def _read_cards(text: str) -> list[str]:
    # A fast path: a long record holds thousands of decks, nearly always in the exact notation.
    words = text.split(maxsplit=2 * len(DECK))
    cards = words if _NOTATION.issuperset(words) else read_cards(text, suit_optional=True)
    if JOKER in cards:
        raise BadInput("game31.record.joker")
    return cards


def _cards(record: Mapping[str, Any], rules: Rules) -> tuple[list[list[str]], list[str]]:
    texts = list_field(record, "hands", str, len(_SEATS) + 1, [])
    if texts and len(texts) != rules.players:
        raise BadInput("game31.record.one_per_seat", key="hands", count=rules.players)
    *hands, deck = _with_suits([_read_cards(text) for text in (*texts, field(record, "deck", str, ""))], rules)
    return hands, deck


def _with_suits(groups: list[list[str]], rules: Rules) -> list[list[str]]:
    """Check the cards against the pack, and give each bare rank a suit that is still free."""
    left = Counter(DECK * rules.deck_count)
    left.subtract(card for cards in groups for card in cards if card[1:])
    for card in -left:
        _too_many(card, rules)
    bare = [(group, place) for group, cards in enumerate(groups) for place, card in enumerate(cards) if not card[1:]]
    # A bare 10 is any card worth 10, so it takes what the jacks, queens and kings have left.
    for group, place in sorted(bare, key=lambda at: groups[at[0]][at[1]] == "T"):
        rank, turn = groups[group][place], (group + place) % len(SUITS)
        # Starting from another suit each time keeps a hand from being all clubs.
        fitting = [each + suit for each in ranks_meant(rank) for suit in SUITS[turn:] + SUITS[:turn]]
        card = max(fitting, key=lambda card: (left[card] > 0 and card[0] == rank, left[card]))
        groups[group][place] = card if left[card] else _too_many(rank, rules)
        left[card] -= 1
    return groups


def _too_many(card: str, rules: Rules) -> str:
    raise BadInput("game31.record.too_many", card=card_name(card), count=rules.deck_count)


def _shuffles(record: Mapping[str, Any], rules: Rules, deck: Iterable[str]) -> tuple[Cards, ...]:
    texts = list_field(record, "shuffles", str, MAX_HANDS, [])
    if texts and rules.shuffle != "every_hand":
        raise BadInput("game31.record.no_shuffles")
    pack = sorted(deck)
    decks = [_read_cards(text) for text in texts]
    for number, cards in enumerate(decks, 1):
        if not _NOTATION.issuperset(cards) and sorted(map(kind_of, cards)) == sorted(map(kind_of, pack)):
            cards[:] = _suits_from(cards, pack)
        if sorted(cards) != pack:
            raise BadInput("game31.record.other_cards", number=number)
    return tuple(map(tuple, decks))


def _suits_from(cards: list[str], pack: list[str]) -> list[str]:
    """Give each bare rank of a later deck a suit, so that the deck holds the same cards as `pack`."""
    free, suited = list((Counter(pack) - Counter(cards)).elements()), list(cards)
    for at in sorted(range(len(cards)), key=lambda at: cards[at] == "T"):
        if fitting := [card for rank in ranks_meant(cards[at]) for card in reversed(free) if card[0] == rank]:
            suited[at] = free.pop(free.index(fitting[0]))
    return suited
