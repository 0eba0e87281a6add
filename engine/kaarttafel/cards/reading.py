"""Reading cards as people type them."""

import re
import unicodedata
from dataclasses import dataclass

from kaarttafel.cards.notation import DECK, JOKER, RANKS, card_name, card_symbol
from kaarttafel.words import BadInput, Sentence, Series, quoted

MAX_TEXT = 4_000


def _words(**spellings: str) -> dict[str, str]:
    return {word: key.lstrip("_") for key, words in spellings.items() for word in words.split()}


_RANK_WORDS = {rank.lower(): rank for rank in RANKS} | _words(
    _2="two deuce twee",
    _3="three drie",
    _4="four vier",
    _5="five vijf",
    _6="six zes",
    _7="seven zeven",
    _8="eight acht",
    _9="nine negen",
    T="10 ten tien",
    J="jack knave boer b",
    Q="queen vrouw dame v",
    K="king heer koning h",
    A="ace aas A",
)
_SUIT_WORDS = _words(
    C="c k club clubs klaver klavers klaveren ♣ ♧",
    D="d r diamond diamonds ruit ruiten ♦ ♢",
    H="h heart hearts hart harten ♥ ♡ ❤",
    S="s spade spades schop schoppen ♠ ♤",
)
_PLURALS = _words(
    _2="twos deuces tweeen",
    _3="threes drieen",
    _4="fours vieren",
    _5="fives vijven",
    _6="sixes zessen",
    _7="sevens zevens",
    _8="eights achten",
    _9="nines negens",
    T="tens tienen",
    J="jacks knaves boeren",
    Q="queens vrouwen dames",
    K="kings heren koningen",
    A="aces azen",
    X="jokers",
)
_COUNTS = {word: int(rank) for word, rank in _RANK_WORDS.items() if rank in "2345678"}
_COUNTS |= dict.fromkeys(("pair", "a pair", "A pair", "paar", "een paar"), 2)
_SET = re.compile(rf"\b({'|'.join(_COUNTS)}) +(?:of +)?(?:({'|'.join(_PLURALS)})|([2-9]|10)['’]?s)\b")
_JOKER_WORDS = ("x", "joker", "🃏")
_FILLERS = ("the", "an", "one", "de", "een", "of", "van")
_SEPARATORS = re.compile(r"[,;+/|&\n]|\b(?:and|en)\b")
_ARTICLE = re.compile(r"\b(?:an?|een) ")
_SPOKEN = re.compile(r"\b(?:and?|en|of|[a-z]{3,})\b|\w\W*[,;+&]\W*\w")


@dataclass(frozen=True)
class _Word:
    """One typed word with its possible meanings: whole cards, a rank, or a suit."""

    text: str
    cards: frozenset[str]
    rank: str | None
    suit: str | None


def _whole_cards(text: str) -> frozenset[str]:
    if text in _JOKER_WORDS:
        return frozenset([JOKER])
    if text.upper() in DECK:
        return frozenset([text.upper()])
    halves = [(text[:cut], text[cut:]) for cut in range(1, min(len(text), 12))]
    return frozenset(
        _RANK_WORDS[rank] + _SUIT_WORDS[suit]
        for left, right in halves
        for rank, suit in ((left, right), (right, left))
        if rank in _RANK_WORDS and suit in _SUIT_WORDS
    )


def _word(text: str) -> _Word:
    rank, suit = _RANK_WORDS.get(text), _SUIT_WORDS.get(text)
    return _Word(text, frozenset() if rank or suit else _whole_cards(text), rank, suit)


def _split(text: str, suit_optional: bool) -> list[_Word]:
    """The words of one part of the text between separators. `7♥8♥` and `♥7♥8` are two cards each."""
    words: list[_Word] = []
    for typed in re.findall(r"[^\s\-\"'“”‘’\[\]().]+", text):
        if typed in _FILLERS:
            continue
        if typed in _PLURALS:
            raise BadInput("cards.how_many", typed=quoted(typed))
        word = _word(typed)
        if word.cards or word.rank or word.suit:
            words.append(word)
            continue
        pieces = [_word(piece) for piece in re.findall(r"[♣♦♥♠]|[^♣♦♥♠]+", typed)]
        if not all(piece.cards or piece.rank or piece.suit for piece in pieces):
            raise BadInput("cards.unknown_rank" if suit_optional else "cards.unknown", typed=quoted(typed))
        words += pieces
    return words


def _spelled_out(found: re.Match[str]) -> str:
    """Expand `two nines` to `9, 9`. `2 9s` is left alone, because it is also notation for a 2 and the 9 of spades."""
    count, plural, digits = found.groups()
    if digits and count.isdigit():
        return found[0]
    return "," + f"{digits or _PLURALS[plural].lower()}," * _COUNTS[count]


def _first_cards(words: list[_Word], start: int, suit_optional: bool) -> list[tuple[str, int]]:
    """Each way to read one card at word `start`, with the index of the word after it."""
    word = words[start]
    found = [(card, start + 1) for card in sorted(word.cards)]
    if suit_optional and word.rank:
        found.append((word.rank, start + 1))
    for other in words[start + 1 : start + 2]:
        for rank, suit in ((word, other), (other, word)):
            # Where suits may be left out, a lone K or H is a king: `K 5` is two cards.
            if rank.rank and suit.suit and not (suit_optional and suit.rank):
                found.append((rank.rank + suit.suit, start + 2))
    return found


def _read_stretch(words: list[_Word], suit_optional: bool) -> list[str]:
    # Dynamic programming from the end. Two readings per position are enough to detect ambiguity.
    readings: dict[int, list[tuple[str, ...]]] = {len(words): [()]}
    for start in reversed(range(len(words))):
        options = _first_cards(words, start, suit_optional)
        every = [(card, *rest) for card, after in options for rest in readings[after]]
        readings[start] = list(dict.fromkeys(every))[:2]
    if not readings[0]:
        at = 0
        while options := _first_cards(words, at, suit_optional):
            at = options[0][1]
        raise BadInput("cards.no_suit" if words[at].rank else "cards.no_rank", typed=quoted(words[at].text))
    first, *others = readings[0]
    for other in others:
        if not suit_optional or [card[0] for card in first] != [card[0] for card in other]:
            meanings = next(pair for pair in zip(first, other, strict=False) if pair[0] != pair[1])
            raise BadInput(
                "cards.ambiguous",
                typed=quoted(next((w.text for w in words if len(w.cards) > 1), " ".join(w.text for w in words))),
                cards=Series(map(card_name, meanings), "or"),
                codes=Series(meanings, "or"),
            )
    # Where suits are optional and only they are in doubt, the ranks say all that matters.
    return [card[0] for card in first] if others else list(first)


def _is_one_card(words: list[_Word], suit_optional: bool) -> bool:
    return any(after == len(words) for _, after in _first_cards(words, 0, suit_optional))


def _is_article(words: list[_Word], at: int, text: str, suit_optional: bool, as_spoken: bool) -> bool:
    """Whether the `a` at this index is the English article, and not an ace."""
    following, capital = words[at + 1], words[at].text == "A"
    if following.text in ("a", "A") or not (following.rank or following.cards) or (at and words[at - 1].suit):
        return False
    if following.text.isalpha() and len(following.text) > 2:
        return not (capital and at)
    if at or not _is_one_card(words[1:], suit_optional):
        return False
    if capital:
        return bool(_ARTICLE.search(text))
    # By itself, `a h` is more likely the ace of hearts than "a heer" (a king).
    return bool(_SPOKEN.search(text)) or ((as_spoken or not suit_optional) and not following.suit)


def _read(text: str, suit_optional: bool, as_spoken: bool) -> tuple[list[str], bool]:
    """The cards, and whether an `a` in the text could be either an ace or an article."""
    if len(text) > MAX_TEXT:
        raise BadInput("cards.too_long", limit=MAX_TEXT)
    # Phones add an invisible selector after a suit symbol, and pasted text brings its own invisible marks.
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in ("Mn", "Cf"))
    text = "".join(part if part == "A" else part.casefold() for part in re.split(r"\b(A)\b", text))
    cards, in_doubt = [], False
    for part in _SEPARATORS.split(_SET.sub(_spelled_out, text)):
        words = _split(part, suit_optional)
        before_a_card = [at for at, word in enumerate(words[:-1]) if word.text in ("a", "A")]
        articles = [at for at in before_a_card if _is_article(words, at, text, suit_optional, as_spoken)]
        read = _read_stretch([word for at, word in enumerate(words) if at not in articles], suit_optional)
        # A phone starts a text with a capital, so `A 9` may have been typed as `a 9`.
        typed_small = any(words[at].text == "a" or (at == 0 and len(read) == 2) for at in before_a_card)
        in_doubt |= suit_optional and bool(articles or (typed_small and "A" in read))
        cards += read
    return cards, in_doubt


def read_cards(text: str, *, suit_optional: bool = False, as_spoken: bool = False) -> list[str]:
    """Cards in the notation, in the order typed. With `suit_optional`, a card may come back as a bare rank.

    In a sentence, `a` before a card is an article. In a bare list of ranks it is an ace, except that `as_spoken` reads
    `a 9` by itself as one card.
    """
    return _read(text, suit_optional, as_spoken)[0]


def how_read(text: str, *, as_spoken: bool = False) -> Sentence | None:
    """Which reading was taken, for cards without suits in which `a` can be an ace or an article."""
    cards, in_doubt = _read(text, True, as_spoken)
    names = [card_symbol(card) if card[1:] else Sentence(f"cards.one.{card}") for card in cards]
    return Sentence("cards.read_as", typed=quoted(text.strip()), cards=Series(names)) if in_doubt else None
