"""For the chapter on the exchange: watch how often the president stays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from kaarttafel.analysis.president import book_figures, changes
from kaarttafel.analysis.president.simulator import places
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import FEWEST_CASES
from kaarttafel.core.intervals import ratio
from kaarttafel.president import Match, Round, Rules, bot_move
from kaarttafel.president.match import title_of
from kaarttafel.reports.charts import BLUE, GREY, Axes, Chart, Level, Marks, bars, running_line
from kaarttafel.reports.president.base import STRONG
from kaarttafel.reports.president.exchange_charts import CARDS, STAYS
from kaarttafel.reports.settings import Slider
from kaarttafel.reports.watching import FEW, HUNDRED, Scene, WatchedReport
from kaarttafel.table import blocks
from kaarttafel.table.blocks import Felt, Pile, Seat
from kaarttafel.table.president.titles import bot_name, title_words
from kaarttafel.words import Amount, brief_percent, say

# A match opens with a round without titles, which is not counted.
PER_MATCH = FEW
PIECE = 25


@lru_cache(maxsize=4 * FEW)
def _played(rules: Rules, seed: int, number: int) -> tuple[Match, ...]:
    """A round of the first simulated match, from 0: at its first lead, and each time that someone has gone out."""
    match = _played(rules, seed, number - 1)[-1].next_round() if number else Match.start(rules, seed, rounds=FEW + 1)
    moments: dict[int, Match] = {}
    while True:
        if not match.round.owed:
            moments.setdefault(match.round.places.count(None), match)
        if match.round.over:
            return tuple(moments.values())
        match = match.play(bot_move(match.round, STRONG, seed=seed, match=0, number=number))


class StayingReport(WatchedReport[int]):
    """Each round is noted as the place that its president takes."""

    NAME = WORDS = "staying"
    CONTROLS = ("players", "cards", "play")

    players = Slider(Rules().players, book_figures.EXCHANGE_TABLES, "president_rules.players.name")
    cards = Slider(Rules().exchange, CARDS, "exchange.cards")

    def rules(self) -> Rules:
        return Rules(players=self.players).replace(**changes.exchanging(self.cards))

    def seen(self, number: int) -> int:
        game = _played(self.rules(), self.seed, number)[-1].round
        return game.places[game.start.ranking[0]] or 0

    def simulated(self) -> Iterator[Sequence[int]]:
        whole = Experiment((self.rules(),), STRONG, -(-self.rounds // PER_MATCH), PER_MATCH + 1, self.seed)
        for piece in self.workers.answers(places.PLACES, whole.pieces(PIECE)):
            yield [now[then.index(1)] for match in piece or () for then, now in pairwise(match)]

    def scenes(self, number: int) -> list[Scene]:
        games = [match.round for match in _played(self.rules(), self.seed, number)]
        seats, ranking, place = range(self.players), games[0].start.ranking, self.seen(number)
        names = {"president": bot_name(ranking[0], self.lang), "beggar": bot_name(ranking[-1], self.lang)}
        told = [self._say("swapped" if self.cards else "not_swapped", count=self.cards, **names)]
        for out, game in enumerate(games[1:-1], 1):
            name = bot_name(next(seat for seat in seats if game.places[seat] == out), self.lang)
            told.append(self._say("out", name=name, title=self._title(out)))
        told.append(self._say("stays" if place == 1 else "falls", title=self._title(place), **names))
        return [Scene(self._felt(game, number), words) for game, words in zip(games, told, strict=True)]

    def _felt(self, game: Round, number: int) -> Felt:
        lang, ranking = self.lang, game.start.ranking
        seats = [
            Seat(
                bot_name(seat, lang),
                title=self._title(ranking.index(seat) + 1),
                held=0 if place else len(game.hand(seat)),
                badge=self._say("place", place=place) if place else "",
            )
            for seat, place in enumerate(game.places)
        ]
        piles = [
            Pile(self._say("returned" if gift.returned else "given"), blocks.cards(gift.cards, lang))
            for gift in game.gifts
            if ranking[0] in (gift.seat, gift.to)
        ]
        return Felt(seats, piles or [Pile(self._say("nothing"))], [say("watching.round", lang, number=number)])

    def verdict(self, played: Sequence[int]) -> str:
        stays, lang = played.count(1), self.lang
        counts = {"count": len(played), "stays": Amount(stays), "rounds": Amount(len(played))}
        if self.rounds <= FEW:
            return self._say("tally", **counts)
        matches = [played[at : at + PER_MATCH] for at in range(0, len(played), PER_MATCH)]
        found = ratio([(match.count(1), len(match)) for match in matches], is_share=True)
        told = self._say("share", share=brief_percent(stays / len(played), lang), **counts)
        if len(matches) < FEWEST_CASES:
            return f"{told} {say('watching.luck', lang)}"
        return f"{told} {say('watching.interval', lang, interval=wording.interval(STAYS, found, lang))}"

    def spread(self, played: Sequence[int]) -> Chart:
        counts, ends = Counter(played), range(1, self.players + 1)
        shares = [counts[place] / len(played) for place in ends]
        marks = Marks(
            ends,
            [100 * share for share in shares],
            [brief_percent(share, self.lang) for share in shares],
            colour=[BLUE if place == 1 else GREY for place in ends],
        )
        return bars(self._say("spread"), Axes(self._say("next_place"), "", percent=True, most=100), marks)

    def settling(self, played: Sequence[int]) -> Chart:
        lang, luck = self.lang, 1 / self.players
        levels = [Level(100 * luck, self._say("luck", share=brief_percent(luck, lang)))]
        # Not sooner: the chapter has just asked the reader to guess it.
        if self.rounds >= HUNDRED and (stored := self._long_run()):
            levels.append(Level(100 * stored, self._say("long_run", share=brief_percent(stored, lang)), is_goal=True))
        means = self.running_mean([100 * (place == 1) for place in played])
        texts = [brief_percent(mean / 100, lang) for mean in means.values()]
        axes = Axes(say("watching.rounds", lang), "", percent=True)
        marks = Marks([*means], [*means.values()], texts)
        return running_line(self._say("settling"), axes, marks, levels, rounds=self.room(), ends=(0, 100))

    def _long_run(self) -> float | None:
        stored = book_figures.head_start(book_figures.exchange.experiment(self.players, self.cards))
        return stored.estimate(STAYS).value if stored else None

    def basis(self) -> str:
        return self._say("basis", table=wording.rules_words(self.rules()), rounds=PER_MATCH, seed=self.seed)

    def _title(self, place: int) -> str:
        return title_words(self.rules(), title_of(place, self.players), self.lang)


REPORT = StayingReport
