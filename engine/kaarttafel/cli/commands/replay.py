"""`kaarttafel replay FILE`."""

from typing import Any

from kaarttafel.cli.flags import ILLEGAL, AsJson, Lang, print_json
from kaarttafel.cli.record_files import RecordFile, for_each_record
from kaarttafel.cli.simulating import Code, Preset
from kaarttafel.core.games import PRESIDENT, game_in
from kaarttafel.words import say

OPTIONS_SHOWN = 40


def replay(
    file: RecordFile,
    preset: Preset = None,
    code: Code = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> int:
    """Check a record move by move, and show the position after its last move."""
    answers, is_list = for_each_record(file, lambda record: _answer(record, lang), preset, code)
    if as_json:
        print_json(answers if is_list else answers[0])
    else:
        for number, answer in enumerate(answers, 1):
            words = " ".join(_in_words(answer, lang))
            print(say("documents.in_record", lang, number=number, cause=words) if len(answers) > 1 else words)
    return 0 if all(answer["legal"] for answer in answers) else ILLEGAL


def _answer(record: Any, lang: str) -> dict[str, Any]:
    from kaarttafel import president, thirty_one

    return (president.replay if game_in(record) == PRESIDENT else thirty_one.replay)(record, lang)


def _in_words(answer: dict[str, Any], lang: str) -> list[str]:
    if not answer["legal"]:
        key = "replay.illegal_in_round" if "round" in answer else "replay.illegal"
        return [say(key, lang, round=answer.get("round"), move=answer["move"]), answer["message"]]
    words = [say("replay.legal", lang)]
    if answer.get("reversed"):
        words.append(say("replay.reversed", lang))
    for key in ("places", "points", "chips"):
        if any(answer.get(key, ())):
            values = ", ".join("–" if value is None else str(value) for value in answer[key])
            words.append(say(f"replay.{key}", lang, values=values))
    if answer["turn"] is None:
        return [*words, say("replay.over", lang)]
    options = answer["options"][:OPTIONS_SHOWN] + ["…"] * (len(answer["options"]) > OPTIONS_SHOWN)
    words.append(say("replay.turn", lang, seat=answer["turn"], options=", ".join(options)))
    if answer.get("jump_ins"):
        words.append(say("replay.jump_ins", lang, moves=", ".join(answer["jump_ins"])))
    return words
