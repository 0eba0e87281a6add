"""`kaarttafel exercise FILE`."""

from pathlib import Path
from typing import Annotated

import typer

from kaarttafel import documents
from kaarttafel.cli.flags import ILLEGAL, AsJson, Lang, print_json
from kaarttafel.cli.usage import whole_number
from kaarttafel.core.games import IllegalRecord
from kaarttafel.words import say


def exercise(
    file: Annotated[Path, typer.Argument(help="An exercise, a list or a set of them; - reads standard input.")],
    seconds: Annotated[int | None, whole_number("Let the solver search each hand for longer.", 1, 3600)] = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print it as a lesson for the book instead.")] = False,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> int:
    """Check an exercise: whether its goal can be reached, by which first moves, and the link that asks it."""
    from kaarttafel.table.exercises import ExerciseSet, sets, solving
    from kaarttafel.table.lessons.attempt import SECONDS

    content = documents.read_json(documents.read_bytes(file))
    is_one = isinstance(content, dict) and content.get("kind") != sets.KIND
    try:
        given = ExerciseSet.read(content)
    except IllegalRecord as illegal:
        print_json(illegal.answer(lang)) if as_json else print(illegal.text(lang))
        return ILLEGAL
    if toml:
        stem = file.stem.strip("-") or "my-hand"
        names = (stem if is_one else f"{stem}-{number}" for number in range(1, len(given.hands) + 1))
        print("\n".join(hand.toml(name) for hand, name in zip(given.hands, names, strict=True)), end="")
        return 0
    answers = []
    for number, hand in enumerate(given.hands, 1):
        solution, link = hand.solve(seconds or SECONDS), ExerciseSet([hand]).link(lang)
        found = {"solvable": solution.solvable, **vars(solution), "every_move_wins": solution.every_move_wins}
        answers.append(found | {"link": link})
        if not as_json:
            told = (
                solving.verdict(hand.attempt, solution, lang)
                if hand.has_goal
                else say("exercises.verdict.no_goal", lang)
            )
            print(told if is_one else say("exercises.in_hand", lang, number=number, cause=told))
    if not as_json:
        print(given.link(lang))
    elif isinstance(content, dict):
        print_json(answers[0] if is_one else {"hands": answers, "link": given.link(lang)})
    else:
        print_json(answers)
    return 0
