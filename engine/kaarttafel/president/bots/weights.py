"""What `careful` thinks things are worth, in points. A weak single card that has to go is a burden of about 150.

The values come from self-play, under several rule sets and for several table sizes.
"""

# How much one unseen answer threatens a play. At a threat of `EVEN_ODDS` the play holds the trick half the time.
EVEN_ODDS = 64
SINGLE_THREAT = 206
PAIR_THREAT = 88
LARGE_SET_THREAT = 24
STRAIGHT_THREAT = 4
WILD_THREAT = 18
CLEAR_THREAT = 56
BOMB_THREAT = 2
# Out of 256: how much a player who has passed on this pile still counts, and the chance that makes a play a winner.
PASSED_PLAYER = 28
WINNER = 205

# The burden of a play that is still in the hand. The weights after `STRAIGHT` take from it: for standing high, for
# being likely to win the lead, and for each card that can do more than its rank.
SINGLE = 154
PAIR = 128
LARGE_SET = 137
STRAIGHT = 37
SINGLE_HEIGHT = 10
SINGLE_CURVE = 112
SET_HEIGHT = 87
WINS_LEAD = 250
SPARE_HIGH_CARD = 78
CUT = 106
JOKER = 190
TRUMP = 230
WILD_JOKER = 145
WILD_TWO = 108

# Playing instead of passing. `TAKE_LEAD` and the run-outs count in so far as the play holds the trick, and what is
# `PER_PLAY` counts a quarter for each play still in the hand.
FOLLOW = 38
FOLLOW_OR_LOCKED_OUT = 30
FOLLOW_SHORT_HAND = -52
FOLLOW_HEADS_UP = 16
TAKE_LEAD = 78
TAKE_LEAD_PER_PLAY = 60
FOLLOW_PER_PLAY = -38
FOLLOW_IN_A_HURRY = 38
SHED_FOUL_CARD = 80
RUN_OUT = 748
NEARLY_RUN_OUT = 150
BLOCK = 90
SKIP = 46
REVOLT = -44
# Letting weaker cards follow: for the share of them among the unseen cards, and for each such set in the hand.
EASES = 80
EASES_PER_WEAK_SET = 25

# Leading: with a stronger set of the same size in reserve, or with a set that could let a rival go out.
LEAD_HOLDS = 144
LEAD_PER_CARD = 26
LEAD_HEIGHT = 116
WIN_BACK = 107
LET_OUT = 21
LET_OUT_LOW = 70

# Keeping a card in the exchange.
KEEP_PER_RANK = 12
KEEP_PAIR = 92
KEEP_LARGE_SET = 126
KEEP_STRAIGHT = 81
KEEP_CUT = 130
