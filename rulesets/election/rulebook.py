"""The rules of War of Election, as `referee rules` tells them."""

from rulesets.errors import N_
from rulesets.switches import Rule

ABOUT = N_(
    "For 2 to 15 players. A character card is red, blue or yellow, and shows power, level, party and vote share. "
    "A green council card shows a city and a power; that it has a level too is our ruling. "
    "A news card shows a die and an effect, and some are marked boom. The rulebook does not list the cards."
)

RULES = (
    Rule("E1", N_("Six council cards, no two of one city, mark districts 1 to 6 from the top down.")),
    Rule("E2", N_("Everyone gets six character cards: 1 red, 2 blue and 3 yellow.")),
    Rule(
        "E3",
        N_("Players lay their cards face down, each in a line of their own, and turn them up when all have finished."),
        N_("A line has exactly one card in each district."),
    ),
    Rule(
        "E4",
        N_(
            "There is one round for each district, from the top. "
            "The youngest player always starts, and play goes clockwise."
        ),
    ),
    Rule(
        "E5",
        N_(
            "In a turn, a player draws up to six news cards, plays as many as they like, and discards as many as they "
            "like. Playing first forfeits the draw. When the deck runs out, the discards are shuffled to make a new "
            "one."
        ),
        N_(
            "So a turn has six plays at most, and one more for each card drawn by an effect. Played cards are "
            "discarded. If the deck and the discards both run out, a player draws what there is and judgments use a "
            "fair die."
        ),
    ),
    Rule(
        "E6",
        N_("A news card is aimed at a character card."),
        N_(
            "Each card may be aimed at any candidate still standing in this round's district, even the player's own. "
            "With targets=one a turn has a single target, and with targets=any every district is open. "
            "Council cards cannot be aimed at, but effects can change them."
        ),
    ),
    Rule(
        "E7",
        N_(
            "For a wind judgment, the top news card is turned up and discarded. "
            "It succeeds if that card's die reaches the target's level."
        ),
        N_("A die shows 1 to 6. The level that counts is the one after effects."),
    ),
    Rule(
        "E8",
        N_(
            "Every play takes a wind judgment, and is discarded if it fails. After a success, the target's owner may "
            "call a press conference: another judgment, which cancels the card if it succeeds."
        ),
        N_("Both judgments are against the target's level."),
    ),
    Rule(
        "E9",
        N_(
            "A card that passes its judgment and is not cancelled takes effect. "
            "A boom card then ends its player's plays for the turn."
        ),
        N_(
            "Effects happen from left to right, and are permanent unless they have a ~. Power and level have no upper "
            "or lower bound, but a vote share stays within 0 to 100. A group is chosen when its effect is reached, "
            "and ties all count. A per cent is rounded toward zero. A change with a ~ is taken back by the same "
            "amount, unless the value has been set since. Changes and marks go with a card that is swapped. "
            "Round 6 ends as the count starts."
        ),
    ),
    Rule(
        "E10",
        N_(
            "Districts are counted from the top. Only the standing candidates with the highest power compete. Those of "
            "one party are infighting, and all withdraw. Among the others the highest vote share is elected, and the "
            "rest withdraw."
        ),
        N_(
            "Infighting comes before vote shares. A tie for the highest share makes everyone of that power withdraw. "
            "When a power has nobody left the next one down competes, and when none has, the seat is empty. "
            "Independents never infight, unless independents=party."
        ),
    ),
    Rule(
        "E11",
        N_(
            "The elected card goes to its player. So does the council card, if the elected card has at least its "
            "power, or failing that if a wind judgment succeeds."
        ),
        N_("The judgment is against the council card's level, or with council-check=winner the elected card's."),
    ),
    Rule(
        "E12",
        N_(
            "A card taken counts one vote. A sole leader wins as King of Ghost Island. "
            "Two leaders both win, as Lord of the South and Lord of the North. If three or more lead, everybody loses."
        ),
        N_("The leader whose turn comes first is Lord of the South."),
    ),
    Rule("E13", "", N_("Whoever leaves takes no more turns and ranks last, and their candidates withdraw.")),
    Rule(
        "E14",
        "",
        N_(
            "When time is up, `finish` starts the count from any round. What would have ended by round 6 ends first, "
            "and the rounds that are skipped set off nothing."
        ),
    ),
)
