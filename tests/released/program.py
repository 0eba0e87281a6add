"""Programs written against earlier releases, with only the upgrade steps of the changelog applied.

A release's `answers.json` holds what it gave for each function here.
"""

import json
import random
from dataclasses import asdict
from itertools import islice

import pandas as pd
from ipywidgets import IntSlider, link
from traitlets import TraitError

from kaarttafel import BadInput, analysis, president, thirty_one
from kaarttafel.analysis import thirty_one as analysis31
from kaarttafel.documents import pack_link, unpack_link
from kaarttafel.president.advice import advise
from kaarttafel.table import present
from kaarttafel.thirty_one import bots, coach
from kaarttafel.widgets import HandDashboard, Table
from kaarttafel.widgets.charts import Axes, Marks, bars
from kaarttafel.widgets.dashboard import Dashboard
from kaarttafel.widgets.results import Figures, Result
from kaarttafel.widgets.settings import Slider

SWITCHES = """wild_jokers two_clears revolution eight_cuts straights suit_lock bomb red_twos big_sets pass_once
no_finish_on_two president_falls call_last_card three_card_exchange uprising reseat wild_twos more_cards return_lowest
throne chores presidents_law toast""".split()  # noqa: SIM905


def mixed_rules(seed):
    chance = random.Random(seed)
    return president.Rules.preset(
        chance.choice(["presidenten", "klootzakken"]),
        players=chance.choice([2, 3, 4, 5, 6, 8, 9, 12, 16]),
        jokers=chance.randrange(5),
        equal=chance.choice(["no", "allowed", "skips"]),
        exchange=chance.randrange(5),
        vice_exchange=chance.randrange(4),
        first_lead=chance.choice(["beggar", "president"]),
        **{name: chance.random() < 0.3 for name in SWITCHES},
    )


def frame(table, *attrs):
    return {"rows": json.loads(table.to_json(orient="index")), "attrs": {name: table.attrs[name] for name in attrs}}


def lowest_match(rules, seed):
    match = president.Match.start(rules, seed, rounds=3)
    while not match.over:
        match = match.next_round() if match.round.over else match.play(president.bot_move(match.round, "lowest"))
    return match


def a_round():
    game = president.Round.from_hands(president.Rules(jokers=1, wild_jokers=True), ["3C 9H 9S", "4D TC X", "5S KH"])
    game = game.play("9h, 9♠")
    refused = game.refusal("4D")
    view = game.view(seat=1)
    return {
        "position": [game.turn, game.over, game.places, game.reversed, game.owed, game.hand(1), game.moves],
        "options": [game.options(), game.readings("TC X"), game.needs_call("TC X")],
        "refused": [refused.reason, isinstance(refused, president.IllegalMove), isinstance(refused, BadInput)],
        "view": {name: part for name, part in asdict(view).items() if name != "rules"},
        "steps": [asdict(step) for step in game.steps],
        "record": game.record(),
        "read": president.read_round(game.record()) == game,
        "dealt": president.Round.deal(president.Rules(players=5), seed=7).hand(2),
    }


def matches_of_lowest():
    played = [lowest_match(mixed_rules(seed), seed) for seed in range(12)]
    return [
        {
            "outcome": [match.results, match.scores, match.leaders, match.seating],
            "moves": "/".join(match.round.moves),
            "gifts": [asdict(gift) for gift in match.round.gifts],
            "read": president.read_match(match.record()).results == match.results,
        }
        for match in played
    ]


def simulations_of_lowest():
    rules = president.Rules(players=5)
    plain = analysis.simulate(rules, bots="lowest", matches=40, rounds=10, seed=3)
    mixed = [analysis.simulate(mixed_rules(seed), bots="lowest", matches=20, rounds=5, seed=seed) for seed in range(40)]
    compared = analysis.compare(rules, rules.replace(exchange=0, vice_exchange=0), bots="lowest", matches=40, rounds=10)
    return {
        "plain": frame(plain, "matches", "rounds", "seed"),
        "places": frame(analysis.place_to_place(plain)),
        "mixed": [frame(table.loc[["moves_per_round", "president_stays", "mean_place.1"]]) for table in mixed],
        "compared": frame(compared.loc[["president_stays", "beggar_stays", "moves_per_round"]]),
    }


def a_game_of_31():
    game = thirty_one.Game.start(thirty_one.Rules(players=3, max_bet=3), seed=7, dealer=0)
    refused = game.refusal("bet 4")
    table = [bots.Careful(betting=bots.high_on_a_good_card), bots.Steady(stands_on=27), bots.Steady()]
    *_, last = islice(bots.play_hands(game, table), 10)
    dealt = game.play("bet 3").play(thirty_one.Move("bet", 1)).play("draw").play("draw").play("hide 1")
    seen = thirty_one.read_record({"format": 1, "game": "thirty-one", "hands": ["7 K Q", "10 10 7"], "turn": 1}).view(1)
    mistake = coach.review(seen, thirty_one.Move("stand"))
    return {
        "options": [(type(move).__name__, str(move)) for move in map(thirty_one.read_move, game.options())],
        "refused": [refused.reason, isinstance(refused, thirty_one.IllegalMove), isinstance(refused, BadInput)],
        "dealt": [dealt.phase == thirty_one.Phase("players"), dealt.turn, dealt.hands, dealt.view(seat=1).hands],
        "events": [(type(event).__name__, asdict(event)) for event in dealt.play("stand").events],
        "last": [last.number, last.chips, last.dealer, last.record()],
        "coach": [mistake.odds.advice, mistake.cost],
    }


def odds_of_31():
    found = thirty_one.odds("A 10 8", "? K K", dealer_stands=27)
    edge = analysis31.edge(player_stands=26)
    return {
        "odds": [found.score, found.advice, found.stand, found.draw],
        "edge": [edge.player_ev, edge.by_first_card, analysis31.edge().player_ev],
        "frames": [frame(table()) for table in (analysis31.first_cards, analysis31.dealer_scores, analysis31.hiding)],
        "evenings": frame(analysis31.evenings(analysis31.Plan(hands=20), 6)),
    }


def tables_in_a_notebook():
    tables = [
        Table.lesson("follow-a-pair", lang="nl"),
        Table("match", rules={"players": 5, "bomb": True}, bots="careful"),
        Table("thirty_one", rules={"players": 3}, first_dealer="you", dealer_stands=27, coach=True, pace="quick"),
        Table("drill", dealer_stands=28),
        Table("odds", hand="10 10 8", dealer="? 10 7 3", dealer_stands=27),
    ]
    return [repr(table) for table in tables]


def a_dashboard_of_ones_own():
    class DealDashboard(Dashboard):
        NAME, WORDS = "deal", "exchange"
        players = Slider(4, range(2, 17), "president_rules.players.name")

        def answers(self):
            each = 52 // self.players
            chart = bars("More players, fewer cards", Axes("", "Cards"), Marks(["Each"], [each], [str(each)]))
            yield Result(f"At least {each} cards each.", [chart], figures=Figures({"cards": "Cards"}, [[each]]))

    board = DealDashboard(players=5)
    first = board.wait()
    board.players = 13
    return {
        "verdicts": [first.verdict, board.wait().verdict, board.verdict],
        "chart": [[trace.type, list(trace.y)] for trace in first.charts[0].figure.data],
        "frame": board.frame.to_dict("list"),
    }


def a_linked_dashboard():
    def values():
        return board.frame.query("figure == 'value'")[["of", "value"]].to_dict("list")

    board = HandDashboard(hand="10 10 8", dealer="? 10 7 3")
    slider = IntSlider(min=20, max=30)
    link((board, "dealer_stands"), (slider, "value"))
    slider.value = 27
    found = {"linked": [values(), board.control("dealer_stands").value, board.running, board.stale, board.error]}
    board.change(hand="10 10 7", dealer_stands="28")
    found["changed"] = [values(), slider.value]
    board.arrange("hand", slider, more=["gone"])
    board.reset()
    found["reset"] = [board.hand, board.dealer_stands]
    try:
        board.dealer_stands = 99
    except BadInput as refusal:
        found["refused"] = isinstance(refusal, TraitError)
    board.stop()
    return found


def both_games_in_one_way():
    def played(game):
        for _ in range(6):
            game = game.play(game.options()[0])
        return {"turn": game.turn, "over": game.over, "hand": game.view(1).seat, "record": game.record()}

    rules = president.Rules(jump_in=True, cut_rank="7", must_play=True)
    started = president.Round.deal(rules, seed=7), president.Match.start(rules, seed=7, rounds=3)
    return [played(game) for game in (*started, thirty_one.Game.start(thirty_one.Rules(players=3), seed=0))]


def jumping_in():
    game = president.Round.from_hands(president.Rules(jump_in=True), ["7C 7D 3D", "4D 5D", "7H 7S KS"])
    game = game.play("7C 7D")
    return [game.jumpers(), game.jump_ins(2), president.bot_jump(game, 1, "lowest"), game.play("2: 7H 7S").moves]


def a_hint():
    move, reason = advise(president.Round.from_hands(president.Rules(), ["4C 2S", "5D 6D", "7H KS"]))
    return [move, bool(reason.text("en"))]


def a_question_in_a_link():
    position = {"format": 1, "game": "president", "trick": "7♣ / pass", "play": "7♥"}
    answer = present({"screen": "allowed", "visit": {"query": {"position": pack_link(position)}}})
    return [unpack_link(pack_link(position)), answer["view"]["status"]["text"].startswith("No")]


def scores_of_a_frame():
    found = analysis.scores(pd.DataFrame({"Ann": [1, 1, 2], "Bo": [2, 3, 1], "Cy": [3, 2, 3]}))
    return [frame(found.players), found.president_stays.value, found.p_value > 0.05]


def tables_with_ones_own_bot():
    def first(view):
        return view.options[0]

    table = Table(president.Round.deal(president.Rules(), seed=7), seat=1, bots=first)
    other = Table(thirty_one.Game.start(thirty_one.Rules(players=3), seed=7))
    return [table.match.round.hand(1), other.game.record()]
