"""Seeded random rule sets and games."""

import random

from kaarttafel.cards import DECK
from kaarttafel.president import Match, Round, Rules, bot_move
from kaarttafel.president.house_rules.idle import alone, companions, missing_options

HOUSE_RULES = [name for name, option in Rules.options().items() if option.group != "table"]
# The ranks that other rules single out, so that a power often lands on one of them.
MARKED_RANKS = "2238A"


def mix_with(dice, settings, players=5):
    """These settings, among a random few or many other house rules."""
    share, others = dice.choice([0.1, 0.3, 0.5]), {}
    for name in HOUSE_RULES:
        option = Rules.options()[name]
        if dice.random() < share:
            values = MARKED_RANKS if option.is_rank and dice.random() < 0.7 else option.values
            value = dice.choice([value for value in values if value != option.default])
            others |= missing_options(Rules(), name, value) | {name: value}
    return Rules(**{"players": players, "decks": dice.choice([1, 2])} | others | settings)


def tables_with(name):
    """The rule alone with its companions, and in two random mixes."""
    dice, option = random.Random(name), Rules.options()[name]
    values = [value for value in option.values if value != option.default]
    mixes = (mix_with(dice, companions(name) | {name: dice.choice(values)}, dice.randint(3, 6)) for _ in range(2))
    return [alone(name, option.typical), *mixes]


def after_a_revolution(rules):
    """A real round at the start of a trick in the reversed order, if any lead from a rich hand can bring that about."""
    pack = pack_of(rules)
    rich = [card for card in pack if card[1] == "H" or card[0] == "9"]
    rest = [card for card in pack if card not in rich]
    hands = [rich, *(rest[seat :: rules.players - 1] for seat in range(rules.players - 1))]
    start = Round.from_hands(rules.replace(must_play=False), hands)
    for game in (start.play(f"{lead}!") for lead in start.options()):
        while game.reversed and game.view().trick:
            game = game.play("pass")
        if game.reversed:
            return Round.from_hands(rules, map(game.hand, range(rules.players)), reversed=True)
    return None


def random_rules(dice, **fixed):
    settings = {name: dice.choice(option.values) for name, option in Rules.options().items()}
    # Rules that take over from others would otherwise leave those untried, as would one default among many.
    many_valued = [name for name in HOUSE_RULES if len(Rules.options()[name].values) > 8]
    for name in ("pack", "red_twos", "one_lap", "must_play", "out_clears", *many_valued):
        if dice.random() < 0.4:
            settings[name] = Rules.options()[name].default
    if dice.random() < 0.5:
        settings["players"] = dice.randint(2, 6)
    settings |= fixed
    if settings["players"] > Rules(pack=settings["pack"]).most_on_one_deck:
        settings["decks"] = 2
    return Rules(**settings)


def pack_of(rules):
    return [card for card in DECK if rules.pack != "piquet" or card[0] not in "23456"]


def random_move(game, dice):
    if game.owed:
        return " ".join(
            game.lowest_cards() if game.rules.return_lowest else dice.sample(game.hand(game.turn), game.owed)
        )
    if game.jump_ins() and dice.random() < 0.4:
        move = dice.choice(game.jump_ins()) + "!"
    else:
        move = bot_move(game, "random", seed=dice.randrange(2**32))
    return move.rstrip("!") if dice.random() < 0.2 else move


def random_match(seed, rounds=2):
    """Every position of a match under random rules."""
    dice = random.Random(seed)
    match = Match.start(random_rules(dice), seed, rounds=rounds)
    yield match
    while not match.over:
        match = match.next_round() if match.round.over else match.play(random_move(match.round, dice))
        yield match


def played(hands, moves="", *, turn=0, reversed=False, president=None, ranking=(), opening=None, **rules):
    """A position from hands between bars and moves between commas."""
    start = {"turn": turn, "reversed": reversed, "president": president, "ranking": ranking, "opening": opening}
    game = Round.from_hands(Rules(players=2, **rules), hands.split("|"), **start)
    for move in filter(None, moves.split(",")):
        game = game.play(move)
    return game
