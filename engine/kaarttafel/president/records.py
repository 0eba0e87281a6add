"""Opening the records of rounds and matches, and replaying them."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from kaarttafel import documents
from kaarttafel.cards.chance import SEEDS
from kaarttafel.core.games import PRESIDENT, IllegalRecord, check_seed, opened, play_through
from kaarttafel.core.options import Settings
from kaarttafel.president.codes import read_code
from kaarttafel.president.house_rules.versions import find_version
from kaarttafel.president.match import MAX_ROUNDS, POINTS, TITLES, Match, PastRound, seating_after
from kaarttafel.president.notation import read_move
from kaarttafel.president.round import Round
from kaarttafel.president.rulebook import possibilities
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.president.rules import Rules
from kaarttafel.words import BadInput

MAX_MOVES = 3000
_START_KEYS = ("hands", "turn", "reversed", "president", "ranking", "opening")
ROUND_KEYS = ("format", "game", "rules", "preset", "rule_code", *_START_KEYS, "moves")
_MATCH_KEYS = ("rounds", "points", "place_points", "target", "seed", "number")
KEYS = (*ROUND_KEYS, "match", "rounds")
Record = Mapping[str, Any]


def is_match(record: Record) -> bool:
    return "rounds" in record and "hands" not in record


def base_settings(preset: object = None, code: str | None = None) -> Settings:
    """What a preset or a rule code sets, for other rules to go on top of."""
    if preset and code:
        raise BadInput("president.preset_and_code")
    return read_code(code).settings() if code is not None else find_version(preset).settings if preset else {}


def _settings(record: Record) -> Settings:
    base = base_settings(record.get("preset"), documents.field(record, "rule_code", str, None))
    # The hands say how many play, whatever the size of the table that made the code.
    base.pop("players", None)
    return base | Rules.read_settings(documents.field(record, "rules", dict, {}))


def _rules(record: Record, players: int) -> Rules:
    return Rules.read(_settings(record) | {"players": players})


def read_start(record: Record) -> Round:
    """A round's record before its first move."""
    settings = _settings(record)
    hands = documents.list_field(record, "hands", str, MAX_PLAYERS)
    if (players := settings.pop("players", len(hands))) != len(hands):
        raise BadInput("president.position.hands", hands=len(hands), players=players)
    return Round.from_hands(
        Rules.read(settings),
        hands,
        turn=documents.field(record, "turn", int, 0),
        reversed=documents.field(record, "reversed", bool, False),
        president=documents.field(record, "president", int, None),
        ranking=documents.list_field(record, "ranking", int, MAX_PLAYERS, []),
        opening=documents.field(record, "opening", str, None) if settings.get("open_with_card") else None,
    )


def read_moves(record: Record) -> list[str]:
    """A round's moves. Text that is no move makes the record broken, wherever it stands."""
    moves: list[str] = documents.list_field(record, "moves", str, MAX_MOVES, [])
    for number, move in enumerate(moves, 1):
        try:
            read_move(move)
        except BadInput as error:
            raise BadInput("replay.move", move=number, cause=error.sentence) from None
    return moves


def read_round(record: Record) -> Round:
    """The position at the end of a round's record."""
    record = opened(record, PRESIDENT, KEYS)
    return play_through(read_start(record), read_moves(record))


def read_match(record: Record, *, trust_places: bool = False) -> Match:
    """A match from its record; a round's record opens as a match that starts with it.

    `trust_places` takes the places that finished rounds state, instead of replaying them. A match without a seed gets a
    fresh one.
    """
    record = opened(record, PRESIDENT, KEYS)
    if not is_match(record):
        game = read_round(record)
        return Match(game.rules, game, tuple(range(game.rules.players)), rounds=1)
    entries = documents.list_field(record, "rounds", dict, MAX_ROUNDS) or [{}]
    *finished, current = (documents.with_keys(entry, (*ROUND_KEYS, "places")) for entry in entries)
    game = read_start(current)
    players = game.rules.players
    past: list[PastRound] = []
    for number, entry in enumerate(finished, 1):
        seating = _seating(entry, past, players)
        places = _places(entry, number, players, trust_places)
        past.append(PastRound({key: entry[key] for key in entry if key != "places"}, seating, places))
    seating = _seating(current, past, players)
    agreed = documents.with_keys(documents.field(record, "match", dict, {}), _MATCH_KEYS)
    target = documents.field(agreed, "target", int, None)
    return Match(
        rules=_rules(record, players),
        round=play_through(game, read_moves(current), len(past) + 1),
        seating=seating,
        past=tuple(past),
        rounds=documents.field(agreed, "rounds", int, len(past) + 1 if target is None else MAX_ROUNDS),
        points=tuple(documents.list_field(agreed, "points", int, len(TITLES), list(POINTS))),
        seed=check_seed(documents.whole_field(agreed, "seed", SEEDS, None)),
        number=documents.whole_field(agreed, "number", SEEDS, 0),
        place_points=tuple(documents.list_field(agreed, "place_points", int, MAX_PLAYERS, [])),
        target=target,
    )


def _seating(entry: Record, past: list[PastRound], players: int) -> tuple[int, ...]:
    """Who sits where in a round, after checking that it follows from the round before."""
    if len(documents.list_field(entry, "hands", str, MAX_PLAYERS)) != players:
        raise BadInput("president.match.players_change")
    if not past:
        return tuple(range(players))
    seating, ranking = seating_after(_rules(entry, players), past[-1].seating, past[-1].places)
    if entry.get("ranking") != list(ranking):
        raise BadInput("president.record.ranking", round=len(past) + 1, ranking=list(ranking))
    return seating


def _places(entry: Record, number: int, players: int, trust_places: bool) -> tuple[int, ...]:
    stated = tuple(documents.list_field(entry, "places", int, MAX_PLAYERS, []))
    if trust_places and sorted(stated) == list(range(1, players + 1)):
        return stated
    game = play_through(read_start(entry), read_moves(entry), number)
    if not game.over:
        raise BadInput("president.record.unfinished", round=number)
    places = tuple(place or 0 for place in game.places)
    if stated and stated != places:
        raise BadInput("president.record.places", round=number, places=list(places))
    return places


def rewound(match: Match, round_index: int, moves: int) -> Match:
    """The match as it stood in one of its rounds after so many moves, both counted from 0."""
    if round_index < len(match.past):
        past = match.past[round_index]
        start, made, seating = read_start(past.record), read_moves(past.record), past.seating
    elif moves >= len(match.round.moves):
        return match
    else:
        start, made, seating = Round(match.round.start), list(match.round.moves), match.seating
    game = play_through(start, made[:moves], round_index + 1)
    return dataclasses.replace(match, round=game, seating=seating, past=match.past[:round_index])


def replay(record: Record, lang: str = "en") -> dict[str, Any]:
    """The answer of `kaarttafel replay`: the position after the last move, or the first move that is illegal."""
    record = opened(record, PRESIDENT, KEYS)
    try:
        match = read_match(record)
    except IllegalRecord as illegal:
        return illegal.answer(lang)
    game = match.round
    answer: dict[str, Any] = {
        "legal": True,
        "turn": game.turn,
        "reversed": game.reversed,
        "places": list(game.places),
        "options": game.options(),
    }
    if possibilities.can_jump_in(game.rules.core):
        answer["jump_ins"] = game.jump_ins()
    if game.owed:
        answer["owed"] = game.owed
    if is_match(record):
        answer |= {"round": len(match.past) + 1, "seating": list(match.seating), "points": list(match.scores)}
    return answer
