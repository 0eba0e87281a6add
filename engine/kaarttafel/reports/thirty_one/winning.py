"""For the chapter on the odds of 31: watch a player's winnings settle on the exact edge."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kaarttafel.analysis.thirty_one.evening import results
from kaarttafel.analysis.thirty_one.evening.side import Piece, Player, Side
from kaarttafel.analysis.thirty_one.exact_edge.edges import edge_of
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.thirty_one.exact_edge.studies import SENSIBLE_POINTS
from kaarttafel.core.intervals import mean
from kaarttafel.core.steps import finish
from kaarttafel.reports.charts import BLUE, GREY, Axes, Chart, Level, Marks, bars, running_line
from kaarttafel.reports.settings import Choice, Slider
from kaarttafel.reports.thirty_one.base import fixed_total
from kaarttafel.reports.watching import FEW, HUNDRED, Scene, WatchedReport
from kaarttafel.table.blocks import Felt, Pile, cards
from kaarttafel.table.thirty_one import drawing
from kaarttafel.thirty_one import Game, Phase, Rules, bots
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON, describe
from kaarttafel.thirty_one.hands import score_name, score_words
from kaarttafel.words import Amount, Sentence, brief_percent, number, say

RULES = Rules(players=2, decks=1, shuffle="every_hand", min_bet=1, max_bet=1)
PIECE = 1_000
# How far the chart reaches above and below the exact figure, once the early swings no longer matter.
CLOSE_UP = 20
# A phone has room for a bar for each total from this one up.
LOWEST_BAR = 26
_PLAYS: dict[int | str, Sentence] = {"best": Sentence("watching.winning.perfectly")}
_PLAYS |= {total: Sentence("watching.winning.up_to", total=total) for total in SENSIBLE_POINTS}


class Ending(NamedTuple):
    gain: int
    dealer_score: int


@lru_cache(maxsize=4 * FEW)
def _played(side: Side, evening: int) -> tuple[Game, ...]:
    """A simulated evening of one hand: at the bet, and after each move from when the dealer has stopped."""
    games, bot = [Game.start(side.rules, seed=side.seed, match=evening)], side.players[0].made()
    while games[-1].turn is not None:
        games.append(games[-1].play(bots.move_by(bot, games[-1])))
    return tuple(game for game in games if game.phase is not Phase.DEALER)


class WinningReport(WatchedReport[Ending]):
    """Every hand is an evening of its own, in which "you" are whoever does not deal."""

    NAME = WORDS = "winning"
    CONTROLS = ("dealer_stands", "player_stands", "play")

    dealer_stands = Slider(STANDS_ON, SENSIBLE_POINTS, "odds.screen.dealer_stands")
    player_stands = Choice[int | str]("best", _PLAYS, "boards31.you_play")

    def side(self) -> Side:
        total = fixed_total(self.player_stands)
        player = Player("steady" if total else "careful", "lowest", total or STANDS_ON, self.dealer_stands)
        return Side(RULES, (player, player), 1, self.seed)

    def seen(self, number: int) -> Ending:
        game = _played(self.side(), number - 1)[-1]
        view = game.view(game.dealer)
        return Ending(view.gains[1 - game.dealer] or 0, view.scores[game.dealer] or 0)

    def simulated(self) -> Iterator[Sequence[Ending]]:
        pieces = [Piece(self.side(), first, min(PIECE, self.rounds - first)) for first in range(0, self.rounds, PIECE)]
        place, gain, score = map(results.COLUMNS.index, ("place", "result", "dealer_score"))
        for rows in self.workers.answers(results.ROWS, pieces):
            yield [Ending(row[gain], row[score]) for row in rows or () if row[place]]

    def scenes(self, number: int) -> list[Scene]:
        games, scenes = _played(self.side(), number - 1), []
        for game in games:
            view = game.view(1 - game.dealer)
            yours = drawing.hand(view, self.lang, live=False)
            piles = [*drawing.felt(view, self.lang).piles, Pile(yours.label, cards(view.hand, self.lang))]
            felt = Felt([], piles, [say("play31.hand_number", self.lang, number=number)])
            scenes.append(Scene(felt, self._told(game, is_first=game is games[0], drew=len(view.hand) > 1)))
        return scenes

    def _told(self, game: Game, *, is_first: bool, drew: bool) -> str:
        view = game.view(1 - game.dealer)
        if game.turn is not None:
            return self._say("bet" if is_first else "drew" if drew else "dealer_stood")
        dealer = game.view(game.dealer).scores[game.dealer] or 0
        if not drew and not dealer:
            return self._say("dealer_bust")
        yours, has_won = view.scores[1 - game.dealer] or 0, (view.gains[1 - game.dealer] or 0) > 0
        key = "won" if has_won else "bust" if not yours else "lost" if drew else "no_turn"
        return self._say(key, yours=score_words(yours), dealer=score_words(dealer))

    def verdict(self, played: Sequence[Ending]) -> str:
        gains, lang = [100 * one.gain for one in played], self.lang
        counts = {"count": len(played), "won": Amount(gains.count(100)), "rounds": Amount(len(played))}
        if self.rounds <= FEW:
            return self._say("tally", **counts)
        told = self._say("share", chips=self._chips(sum(gains) / len(gains)), **counts)
        if len(played) <= HUNDRED:
            return f"{told} {say('watching.luck', lang)}"
        _, low, high = map(self._chips, mean(gains))
        interval = Sentence("simulation.interval", low=low, high=high)
        return f"{told} {say('watching.interval', lang, interval=interval)}"

    def spread(self, played: Sequence[Ending]) -> Chart:
        counts = Counter(score_name(one.dealer_score) for one in played)
        groups = {self._say("bust_label"): ["bust"], "14": ["14"]}
        for total in range(self.dealer_stands, 32):
            groups.setdefault(f"<{LOWEST_BAR}" if total < LOWEST_BAR else str(total), []).append(str(total))
        shares = [sum(counts[name] for name in names) / len(played) for names in groups.values()]
        marks = Marks(
            [*groups],
            [100 * share for share in shares],
            [brief_percent(share, self.lang) for share in shares],
            colour=[BLUE, *[GREY] * (len(groups) - 1)],
        )
        return bars(self._say("spread"), Axes(self._say("dealer_score"), "", percent=True), marks)

    def settling(self, played: Sequence[Ending]) -> Chart:
        question = Question.of(RULES, self.dealer_stands, "first", fixed_total(self.player_stands))
        exact = 100 * finish(edge_of(question, self.workers)).player_ev
        means = self.running_mean([100 * one.gain for one in played])
        marks = Marks([*means], [*means.values()], list(map(self._chips, means.values())))
        levels = [Level(exact, self._say("exact", chips=self._chips(exact)), is_goal=True)]
        is_close = self.rounds > HUNDRED
        ends = (exact - CLOSE_UP, exact + CLOSE_UP) if is_close else (-100, 100)
        axes = Axes(say("evening.hands_played", self.lang), "")
        return running_line(
            self._say("settling"), axes, marks, levels, rounds=self.room(HUNDRED if is_close else 1), ends=ends
        )

    def basis(self) -> str:
        return self._say("basis", dealer=describe(self.dealer_stands, "first"), seed=self.seed)

    def _chips(self, value: float) -> str:
        return number(value, self.lang, 1, signed=True)


REPORT = WinningReport
