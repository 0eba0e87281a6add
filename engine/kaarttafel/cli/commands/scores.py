"""`kaarttafel scores FILE...`."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaarttafel.cli import sheet_flags
from kaarttafel.cli.flags import AsJson, Lang, RuleFlags, print_columns, print_json, rules_help
from kaarttafel.cli.simulating import Code, Preset, load_simulator, shared_settings
from kaarttafel.cli.usage import whole_number
from kaarttafel.president import Rules
from kaarttafel.words import percent, say

if TYPE_CHECKING:
    from kaarttafel.analysis.scorebook.scores import Scores
    from kaarttafel.core.intervals import Estimate

EPILOG = rules_help(Rules)
Predictions = dict[str, dict[str, dict[str, "Estimate"]]]
MOST_LISTED = 40


def _table_flag(about: str) -> object:
    return whole_number(about, rich_help_panel="Tables, by their number in the answer")


def scores(
    files: Annotated[
        list[Path],
        typer.Argument(help="CSV or Excel sheets, match records, or text with links; - reads standard input."),
    ],
    numbers: sheet_flags.Numbers = None,
    totals: sheet_flags.Totals = None,
    blanks: sheet_flags.Blanks = None,
    layout: sheet_flags.Layout = None,
    order: sheet_flags.Order = None,
    titles: sheet_flags.Titles = None,
    role: sheet_flags.Role = None,
    sheet_rules: sheet_flags.SheetRules = None,
    leave_out: Annotated[list[int] | None, _table_flag("Do not count this table.")] = None,
    keep: Annotated[list[int] | None, _table_flag("Count it, although it looks like a copy.")] = None,
    separate: Annotated[list[int] | None, _table_flag("Its players are other people than their namesakes.")] = None,
    same_people: Annotated[list[int] | None, _table_flag("Namesakes at simultaneous tables are one person.")] = None,
    bots: Annotated[bool, typer.Option("--bots", help="Also let bots play under the same rules.")] = False,
    preset: Preset = None,
    code: Code = None,
    rule: RuleFlags = None,
    seed: Annotated[int, whole_number("The seed of the shuffles in the test for luck.")] = 1,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Standings from your own games of Presidenten, and whether they show luck or skill.

    The rules given here hold for the rounds that name none.
    """
    from kaarttafel.analysis.scorebook import scores as analysis

    settings = shared_settings(preset, code, None, rule)
    given = {"numbers": numbers, "totals": totals, "blanks": blanks, "layout": layout, "order": order, "titles": titles}
    flags = sheet_flags.SheetFlags(given | {"role": role, "sheet_rules": sheet_rules})
    every_choice = flags.choices()
    sources = [source.under(flags.rules(source)) for source in analysis.read_all(files, flags.choices, lang)]
    flags.check_files(sources)
    analysis.check_roles(every_choice, sources)
    for source in sources:
        analysis.refuse_problem(source, partial(sheet_flags.as_flags, only=source.name * (len(sources) > 1)))
    tables = analysis.numbered(
        sources,
        {
            "leave_out": leave_out or (),
            "keep": keep or (),
            "separate": separate or (),
            "same_people": same_people or (),
        },
    )
    analysis.refuse_conflict(tables, "flags")
    found = analysis.Scores.of(tables, Rules.read(settings) if settings or bots else None, seed, sources)
    predictions = _predictions(found, lang) if bots else {}
    if as_json:
        print_json(_as_json(found, predictions, lang))
    else:
        _print(found, predictions, lang)


def _predictions(found: "Scores", lang: str) -> Predictions:
    """What bots do under the same rules, keyed by rule code, bot and measure."""
    from kaarttafel.analysis.scorebook import shares
    from kaarttafel.analysis.workers import LocalWorkers

    for spell in found.spells[:1]:
        for bot in shares.BOTS:
            load_simulator(spell.experiments(bot)[0], lang)
    return {
        spell.code: {bot: shares.by_bots(spell, bot, LocalWorkers()) for bot in shares.BOTS} for spell in found.spells
    }


def _as_json(found: "Scores", predictions: Predictions, lang: str) -> dict[str, object]:
    from kaarttafel.analysis.scorebook import shares, verdicts
    from kaarttafel.analysis.scorebook.scores import COLUMNS

    by_rules = [
        {
            "code": spell.code,
            "president_stays": asdict(spell.estimate(verdicts.STAYS)),
            "bots": {bot: asdict(own[verdicts.STAYS]) for bot, own in predictions.get(spell.code, {}).items()},
        }
        for spell in found.spells
    ]
    return {
        "players": [{column: getattr(line, column) for column in COLUMNS} for line in found.standings],
        "president_stays": asdict(found.president_stays),
        "p_value": found.p_value,
        "more_rounds": found.luck.more_rounds,
        "verdict": verdicts.luck_words(found, lang),
        "evenings": len(found.evenings),
        "rounds": found.rounds,
        "readings": found.readings_in(lang),
        "tables": [
            {
                "number": number,
                "source": table.source,
                "title": table.evening.title,
                "id": table.evening.id or None,
                "players": table.evening.names,
                "rounds": len(table.evening.rounds),
                "status": found.tables.status(number),
            }
            for number, table in enumerate(found.tables.brought, 1)
        ],
        "doubles": found.doubles,
        "likely_doubles": found.likely_doubles,
        "remarks": _remarks(found, lang),
        "seed": found.seed,
        "by_rules": by_rules,
        "rule_changes": [
            {"before": a.code, "after": b.code, "president_stays": asdict(verdicts.rule_effect(a, b))}
            for a, b in shares.comparisons(found.spells)
        ],
    }


def _remarks(found: "Scores", lang: str) -> list[str]:
    from kaarttafel.analysis.scorebook.scores import how_to_choose

    doubles = (how_to_choose(found.tables, pair, "flags") for pair in found.likely_doubles)
    return [remark.text(lang) for remark in (*found.tables.remarks(), *doubles)]


def _print(found: "Scores", predictions: Predictions, lang: str) -> None:
    from kaarttafel.analysis.scorebook import shares, verdicts

    print_columns(verdicts.standings_cells(found, lang))
    for remark in _remarks(found, lang):
        print(remark, end="\n\n")
    print(verdicts.luck_words(found, lang))
    print(verdicts.stays_words(found, lang))
    for before, after in shares.comparisons(found.spells):
        sides = {"before": verdicts.rules_words(before, lang), "after": verdicts.rules_words(after, lang)}
        print(f"{say('scores.rule.title', lang, **sides)}. {verdicts.rule_words(before, after, lang)}")
    for spell in found.spells:
        for bot, own in predictions.get(spell.code, {}).items():
            rules, share = verdicts.rules_words(spell, lang), percent(own[verdicts.STAYS].value or 0, lang, 0)
            print(say("scores.bots", lang, rules=rules, bots=say(f"bots.{bot}.many", lang), share=share))
    print("", *found.readings_in(lang), sep="\n")
    if 1 < (count := len(found.tables.brought)) <= MOST_LISTED:
        print()
        for number in range(1, count + 1):
            status = say(f"scores.tables.status.{found.tables.status(number)}", lang)
            print(say("scores.tables.line", lang, table=found.tables.name(number), status=status))
