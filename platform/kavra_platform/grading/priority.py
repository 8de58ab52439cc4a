"""The order of the queue. Tickets with a lower `turn` go first, and background tickets last.

A ticket's turn is the start of its band, plus the number of tickets that its owner already had.
The bands, in order:

1. quick answers of a class's learners;
2. quick answers of other accounts;
3. slow answers of a class's learners;
4. slow answers of other accounts;
5. guests' quick answers, and then their slow answers, so that no crowd of guests can delay a class.
"""

BAND_SIZE = 10
CLASS_TURN = 0
ACCOUNT_TURN = BAND_SIZE
# Added to a ticket's turn when its program outlasts the short timeout.
SLOW_PENALTY = 2 * BAND_SIZE
GUEST_TURN = 2 * SLOW_PENALTY
# Among background tickets, optional work goes first, since it is useful only at once.
OPTIONAL_TURN, BACKGROUND_TURN = 0, 1
# Greater than every ticket's turn.
END_TURN = 2 * GUEST_TURN


def band_start(turn: int) -> int:
    return turn - turn % BAND_SIZE
