"""Endless puzzles: positions from bot play under the group's rules at the reader's level, or mistakes from a review."""

from dataclasses import dataclass, replace

from kaarttafel.cards.chance import SEEDS
from kaarttafel.president import Rules
from kaarttafel.president.puzzles import best_for, puzzles_in_a_round
from kaarttafel.table.actions import Action, Bot, Hint, Next, Show
from kaarttafel.table.blocks import View
from kaarttafel.table.drafts import Draft
from kaarttafel.table.president.advice import best_move
from kaarttafel.table.president.drafts import draft_of
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.kept_puzzles import KeptPuzzle
from kaarttafel.table.president.moves import MOVE_ACTIONS, moves_meant
from kaarttafel.table.president.rule_words import for_audience
from kaarttafel.table.president.screens.puzzles import pages
from kaarttafel.table.president.screens.puzzles.state import MOST_KEPT, Forget, OpenKept, Seek, State
from kaarttafel.table.screen import Screen
from kaarttafel.words import BadInput

# After each `PATIENCE` deals without a match, accept a puzzle one more level away from the reader's.
PATIENCE = 4


@dataclass(frozen=True)
class Setup:
    rules: Rules | None = None


class Puzzles(Screen[State, Setup]):
    steps = MOVE_ACTIONS
    actions = (*MOVE_ACTIONS, Bot, Hint, Next, Seek, OpenKept, Forget)

    def start(self) -> State:
        return State(Group(self.setup.rules or Rules()))

    def apply(self, state: State, action: Action) -> State:
        match action:
            case Show():
                return self._following_link(state) if "puzzle" in self.context.query else state
            case Next():
                return state.with_puzzle(None)
            case Seek():
                return state if state.puzzle else self._seeking(state)
            case OpenKept(number) if number < len(state.kept):
                return state.with_puzzle(state.kept[number])
            case Forget():
                return replace(state, kept=tuple(miss for miss in state.kept if miss != state.puzzle)).with_puzzle(None)
            case OpenKept():
                raise action.not_now()
        if not state.puzzle or state.verdict != "open":
            raise action.not_now()
        return self._playing(state, state.puzzle, action)

    def _following_link(self, state: State) -> State:
        miss = KeptPuzzle.from_link(self.context.query)
        kept = tuple(dict.fromkeys((*state.kept, miss)))
        # A full list drops nothing silently: the new miss can be played, and the page says that it was not saved.
        return replace(state, kept=kept[:MOST_KEPT]).with_puzzle(miss)

    def _seeking(self, state: State) -> State:
        """Search one deal per request, so that other readers' taps never wait long behind it."""
        rules = for_audience(state.group.rules, self.context.lang)
        seed = (self.context.seed + state.deals) % SEEDS.stop
        found = [KeptPuzzle.of(puzzle) for puzzle in puzzles_in_a_round(rules, seed)]
        candidates = [state.nearest, *found] if state.nearest else found
        nearest = min(candidates, key=lambda puzzle: abs(puzzle.level - state.level), default=None)
        state = replace(state, deals=state.deals + 1, tried=state.tried + 1, nearest=nearest)
        will_do = nearest and abs(nearest.level - state.level) <= state.tried // PATIENCE
        return state.with_puzzle(nearest) if will_do else state

    def _playing(self, state: State, puzzle: KeptPuzzle, action: Action) -> State:
        game = puzzle.after(state.moves)
        if isinstance(action, Bot):
            return state if game.turn == puzzle.seat else state.after(puzzle, best_for(game, puzzle.seat))
        if game.turn != puzzle.seat:
            raise BadInput("lesson.not_your_turn")
        if isinstance(action, Hint):
            hint = best_for(game, puzzle.seat) if state.moves else puzzle.best
            return replace(state.rating(clean=False), hint=hint)
        moves = moves_meant(game, action)
        if len(moves) > 1:
            return replace(state, readings=tuple(moves))
        move = game.play(moves[0]).moves[-1]
        if puzzle.place:
            return state.after(puzzle, move)
        # The review stored one better move. Also accept any move that the advice rates as equally good.
        advice = best_move(game, self.context)
        good = {game.play(one).moves[-1] for one in (puzzle.best, *(one.move for one in advice.moves if one.best))}
        return replace(state, moves=(move,), verdict="solved" if move in good else "slipped", advice=advice)

    def restored(self, earlier: State, now: State) -> State:
        """Undo takes back a move, but leaves the reader's level and saved puzzles unchanged."""
        if earlier.puzzle != now.puzzle:
            raise BadInput("table.nothing_to_undo")
        return replace(now, moves=earlier.moves, verdict=earlier.verdict)

    def draft(self, state: State, number: int | None) -> Draft:
        if not (puzzle := state.puzzle):
            return super().draft(state, number)
        game = puzzle.after()
        shown = range(game.rules.players) if puzzle.place else [puzzle.seat]
        draft = draft_of(game, shown, self.context.seed, first=puzzle.seat)
        # The seats that a draft drops have taken the first places.
        dropped = game.rules.players - len(draft.hands)
        return replace(draft, win={"place": puzzle.place - dropped}) if puzzle.place else draft

    def view(self, state: State, seat: int | None) -> View:
        if state.puzzle is None:
            return pages.seeking(state, self.context)
        return pages.solving(state, state.puzzle, self.context, self.undo_button(primary=state.verdict == "slipped"))


SCREEN = Puzzles
