"""What `careful` thinks things are worth, in points. A weak single card that has to go is a burden of about 100.

The values come from self-play, under several rule sets and for several table sizes.
"""

# How much one unseen answer threatens a play. At a threat of `EVEN_ODDS` the play holds the trick half the time.
EVEN_ODDS = 64
SINGLE_THREAT = 64
PAIR_THREAT = 24
LARGE_SET_THREAT = 8
STRAIGHT_THREAT = 8
WILD_THREAT = 6
CLEAR_THREAT = 32
BOMB_THREAT = 2
# Out of 256: how much a player who has passed on this pile still counts, and the chance that makes a play a winner.
PASSED_PLAYER = 128
WINNER = 140

# The burden of a play that is still in the hand: less as it stands higher, and as it is likelier to win the lead.
SINGLE = 100
PAIR = 100
LARGE_SET = 80
STRAIGHT = 60
SINGLE_HEIGHT = 120
SET_HEIGHT = 110
WINS_LEAD = 70
SPARE_HIGH_CARD = 60
CUT = 40
JOKER = 110
WILD_JOKER = 30
WILD_TWO = 20

# Playing instead of passing.
FOLLOW = 10
FOLLOW_OR_LOCKED_OUT = 10
FOLLOW_SHORT_HAND = 10
FOLLOW_HEADS_UP = 10
TAKE_LEAD = 60
TAKE_LEAD_PER_LOSER = 0
RUN_OUT = 400
NEARLY_RUN_OUT = 60
BLOCK = 40
SKIP = 10
REVOLT = 0

# Leading.
LEAD_HOLDS = 20
LEAD_PER_CARD = 5
LEAD_HEIGHT = 0
WIN_BACK = 20
LET_OUT = 80
SHED_FOUL_CARD = 150

# Keeping a card in the exchange.
KEEP_PER_RANK = 10
KEEP_PAIR = 45
KEEP_LARGE_SET = 70
KEEP_STRAIGHT = 60
KEEP_CUT = 50
