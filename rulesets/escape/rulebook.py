"""The rules of Escape from the Presidential Office, as `referee rules` tells them."""

from rulesets.errors import N_
from rulesets.switches import Rule

ABOUT = N_(
    "For one player. The cards are P, the president; M, a mayor; L, a legislator; C, a councillor; and X, a protester."
)

RULES = (
    Rule("S1", N_("Nine cards lie three by three: P at the top left, and 2 M, 3 L and 3 C at random.")),
    Rule(
        "S2",
        N_("A move exchanges two cards whose edges touch: P with M, M with L, or L with C."),
        N_("It does not matter which of the two is said to move."),
    ),
    Rule("S3", N_("The game is won when P arrives at the bottom right.")),
    Rule("S4", N_("In hard mode an X takes the place of one C. It changes places with C alone.")),
    Rule(
        "S5",
        N_("In hard mode the game is lost if P moves and is side by side with X."),
        N_(
            "Side by side is any shared edge; beside=side counts only left and right, and beside=row the whole row. "
            "The position is judged after each swap that moves P, or with caught=always after every swap, but never as "
            "dealt. P can be caught on the exit too, unless exit=safe."
        ),
    ),
)
