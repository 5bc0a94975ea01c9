"""The kernel's numbers. codes.pxd repeats them as C constants."""

# A move is a number below 64, so a set of moves is one word. 0 to 31 are the cards, in the order of `DECK`:
# played, or laid face down.
REVEAL = 32
PAIR = 33
PASS = 34
RAISE_STAKE = 35  # double, redouble or set
SINGLE = 36
SEVENTH_CARD = 37
NO_TRUMP = 38
NAME_SUIT = 39  # plus the suit
BID = 29  # plus the points, from 14
SECRET = 63  # somebody else's choice of trump

NO_SUIT = 4
UNKNOWN_SUIT = 5
NOBODY = 4
MAX_BID = 28
OVER_PARTNER = 20
LOWEST_SECOND_BID = 24
FIRST_STEP = 20  # the bids at which stepped stakes rise
SECOND_STEP = 25
MAX_WORTH = 48  # the game points of a deal: the top step lost, in a rout, after a set

# Phases
AUCTION = 0
TRUMP = 1
DOUBLING = 2
SECOND_BID = 3
SINGLE_HAND = 4
TRICKS = 5
OVER = 6

# How a deal ends for the declarers
FAILED = 0
VOID = 1
MADE = 2

# The policy network: a row of WIDTH weights for each feature, and a page of rows for each kind of decision.
WIDTH = 128
INNER = 16  # units in the second layer, whose weights are the last rows of a page
INNER_SCALE = 1024  # such a weight of 1
PAGE = 3584
PAGES = 6
UNIT = 20480  # the rating of a move that is better by one whole deal
