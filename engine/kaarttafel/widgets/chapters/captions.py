"""The words around a chart: what a frame's columns and values are called, and what its figures rest on."""

import pandas as pd

from kaarttafel.analysis.president.statistics import measures
from kaarttafel.cards import RANKS
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds.dealer import describe
from kaarttafel.words import Series, known, say


def value_name(value: object, lang: str) -> str:
    """`bust` as `kapot`. A value that the catalog does not know keeps its own name."""
    key = f"cards.corner.{value}" if value in tuple(RANKS) else f"chapters.values.{value}"
    return say(key, lang) if str(value).isidentifier() and known(key) else str(value)


def column_name(frame: pd.DataFrame, column: str, lang: str) -> str:
    """A column that takes its meaning from the frame's measure is named after that."""
    measure = frame["measure"].iloc[0] if "measure" in frame else ""
    for key in (f"chapters.columns.{measure}_{column}", f"chapters.columns.{column}"):
        if known(key):
            return say(key, lang)
    if measure and column == "value":
        return measures.label(measure).text(lang) if measure.partition(".")[0] in measures.MEASURES else str(measure)
    return column


def basis(frame: pd.DataFrame, lang: str) -> str:
    """The rules, bots, sample size and seed of just these rows, or that they are exact."""
    if "basis" in frame.attrs:
        return str(frame.attrs["basis"].text(lang))
    if "sample" in frame:
        players = Series(sorted(set(frame["players"])))
        tables, samples = (dict.fromkeys(words.text(lang) for words in frame[name]) for name in ("table", "sample"))
        table = say("simulation.table", lang, players=players, rules=Series(tables))
        if "cards" in frame:
            table += f". {say('chapters.columns.cards', lang)}: {Series(sorted(set(frame['cards']))).text(lang)}"
        return " ".join([f"{table}.", *samples])
    return _exact(frame, lang) if frame.attrs.get("exact") else ""


def _exact(frame: pd.DataFrame, lang: str) -> str:
    about = frame.attrs
    if "dealer_stands" in about:
        dealer = describe(about["dealer_stands"], about.get("hides", "")).text(lang)
    else:
        dealer = say(f"chapters.any_dealer.{about.get('hides', 'any')}", lang)
    rules = Rules.read(about["rules"])
    settings = [
        rules.in_words(name).text(lang) for name, value in about["rules"].items() if (name, value) != ("decks", 1)
    ] + ([f"{say('odds.screen.gone', lang)}: {about['gone']}"] if about["gone"] else [])
    if settings:
        return say("chapters.exact_with", lang, dealer=dealer, settings="; ".join(settings))
    return say("chapters.exact_against", lang, dealer=dealer)
