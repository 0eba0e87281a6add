"""`kaarttafel advise FILE`."""

from typing import Annotated, Any

import typer

from kaarttafel.cli import simulating
from kaarttafel.cli.flags import ILLEGAL, AsJson, Lang, print_columns, print_json
from kaarttafel.cli.record_files import RecordFile, for_each_record
from kaarttafel.cli.usage import whole_number
from kaarttafel.core.games import PRESIDENT, IllegalRecord, check_seed, game_in
from kaarttafel.president import Round, read_match
from kaarttafel.president.advice import Advice
from kaarttafel.words import BadInput, say


def advise(
    file: RecordFile,
    open_cards: Annotated[bool, typer.Option("--open", help="See every hand.")] = False,
    seed: Annotated[int, whole_number("The same seed samples the same deals.")] = 0,
    preset: simulating.Preset = None,
    code: simulating.Code = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> int:
    """What is best after the last move of a record of Presidenten: every legal move, with the place to expect."""
    from kaarttafel.analysis.president.advice import advice_for

    check_seed(seed)
    games, is_list = for_each_record(file, _position, preset, code)

    def answer(game: Round | IllegalRecord) -> Advice | IllegalRecord:
        if isinstance(game, IllegalRecord):
            return game
        return simulating.run_interruptibly(lambda: advice_for(game, open=open_cards, seed=seed), lang)

    answers = list(map(answer, games))
    if as_json:
        written = [_as_json(found, lang) for found in answers]
        print_json(written if is_list else written[0])
    else:
        for number, (game, found) in enumerate(zip(games, answers, strict=True), 1):
            _print(game, found, lang, number if len(games) > 1 else None)
    return ILLEGAL if any(isinstance(game, IllegalRecord) for game in games) else 0


def _position(record: Any) -> Round | IllegalRecord:
    if game_in(record) != PRESIDENT:
        raise BadInput("advice.only_president")
    try:
        game = read_match(record).round
    except IllegalRecord as illegal:
        return illegal
    if game.over:
        raise BadInput("advice.round_over")
    return game


def _as_json(found: Advice | IllegalRecord, lang: str) -> dict[str, object]:
    if isinstance(found, IllegalRecord):
        return found.answer(lang)
    moves = [{key: getattr(one, key) for key in ("move", "place", "low", "high", "best")} for one in found.moves]
    return {"seat": found.seat, "exact": found.exact, "moves": moves, "deals": found.deals}


def _print(game: Round | IllegalRecord, found: Advice | IllegalRecord, lang: str, number: int | None) -> None:
    from kaarttafel.table.president import advice

    if isinstance(found, Advice):
        words = f"{say('advice.for_seat', lang, seat=found.seat)} {advice.advice_status(found, lang)}"
    else:
        words = found.text(lang)
    print(say("documents.in_record", lang, number=number, cause=words) if number else words, end="\n\n")
    if isinstance(found, Advice) and isinstance(game, Round):
        print_columns(advice.rows(found, lang))
        print(advice.notes(found, game, lang), end="\n\n" if number else "\n")
