"""The rules of Ghost Island, as `referee rules` tells them."""

from rulesets.errors import N_
from rulesets.switches import Rule

ABOUT = N_(
    "For 3 to 7 players. A role shows a number, politics, management, conscience, a price and a skill. "
    "There are nine goods: usd, rmb, gold and oil, and the stocks construction, consumer, tech, finance and "
    "traditional. The rulebook does not publish its 40 roles or 60 events, how prices move after a green win or a tie, "
    "or the price track."
)

RULES = (
    Rule(
        "G1",
        N_("Everyone is dealt three roles and keeps one."),
        N_("It costs nothing, and the other two go back into the deck."),
    ),
    Rule(
        "G2",
        N_(
            "Capital is 70, 65, 55, 51 or 50 for 3 to 7 players. "
            "In role order, each may spend some on up to three goods at their start prices."
        ),
        N_("This does not use up the purchase of round 1, and it may be entered in any order while the supply lasts."),
    ),
    Rule(
        "G3",
        N_("The game has five rounds. Turns go by role number, lowest first."),
        N_(
            "Where `order --force` skips a turn, that player draws nothing and keeps their role. "
            "Another turn has its own "
            "draw and limits."
        ),
    ),
    Rule(
        "G4",
        N_(
            "A player first draws two event cards, and may keep them for later. "
            "Events, the skill, trade and votes follow in any order."
        ),
        N_("When the events or the roles run out, the used ones are shuffled to make a new deck."),
    ),
    Rule(
        "G5",
        N_(
            "A turn plays three event cards at most, and each acts at once. "
            "Some charge a fee by conscience, but never at conscience 3."
        ),
        N_(
            "A player needs the card in hand and the cash for its fee. "
            "An effect takes or gives no more cash or goods than there are."
        ),
    ),
    Rule(
        "G6",
        N_("The role's skill can be used once in a turn."),
        N_(
            "Changes to politics, management and discounts add up, stay with the player through a change of role, and "
            "take nothing below 0. A discount is not for starting goods. Only event cards already drawn can be lost."
        ),
    ),
    Rule(
        "G7",
        N_(
            "A turn may buy up to three goods or sell any number, but not both. "
            "A card sells for its price plus the role's management."
        ),
        N_(
            "Trading leaves prices alone. Buying needs the cash and the supply, and sold cards go back to the supply. "
            "A ban on trading stocks ends when the banned player's turn next ends."
        ),
    ),
    Rule(
        "G8",
        N_(
            "A turn may buy as many votes as the role's politics, for blue or green. "
            "Their price goes by the round and the number of players."
        ),
        N_("A player may back both camps, unless split-votes=off. Each round starts with no votes."),
    ),
    Rule(
        "G9",
        N_(
            "To end a turn, a player takes a new role for the next round. They may buy any number of the five on sale, "
            "and keep spares hidden. The market is refilled for each player."
        ),
        N_(
            "The old role lasts through the settlement. As each player uses five roles, round 5 has no change, unless "
            "last-hire=on."
        ),
    ),
    Rule(
        "G10",
        N_("A player who cannot pay for a new role has to sell goods to do so."),
        N_(
            "That is allowed after buying and under a ban. It is only for a player with no spare, for one role (the "
            "cheapest, if the market is known), and for no more cards than it takes. Management is added. "
            "Whoever is short after selling everything pays what they have."
        ),
    ),
    Rule(
        "G11",
        N_(
            "After the last turn each card pays income: 2 for currencies and tech, 4 for the other stocks. "
            "Then gold and oil drift up 1, and stocks down 1."
        ),
        N_(
            "Doubled dividends double all of a player's income that round, or with dividends=stocks only that from "
            "stocks."
        ),
    ),
    Rule(
        "G12",
        N_(
            "The votes are counted next, and the result moves prices. If blue wins: rmb, oil, construction and finance "
            "+3, tech +1, gold -1, and usd, consumer and traditional -2. "
            "Green wins and ties move prices too, but the rulebook does not say how."
        ),
        N_(
            "Our house tables: green does the opposite of blue, and a tie, even at 0 to 0, moves nothing. "
            "A table can set its own, as in green=usd+3,gold+1. A settlement says when it used ours."
        ),
    ),
    Rule(
        "G13",
        N_("Prices move by spaces on a track."),
        N_("A space is worth 1. The track starts at 1 and has no top, and each move stops at its ends separately."),
    ),
    Rule(
        "G14",
        N_(
            "After the fifth settlement, the highest worth wins: cash plus goods at board prices, with no management. "
            "Ties go to the round 5 role with the lower conscience, and then the lower number."
        ),
    ),
    Rule(
        "G15",
        "",
        N_(
            "Whoever leaves takes no more turns and ranks last, and their goods go back to the supply. "
            "Votes cost what they did."
        ),
    ),
    Rule(
        "G16",
        "",
        N_(
            "When time is up, `finish` ends the game in any round, with no income, drift or election. Effects that "
            "wait for the end happen. Worth and ties then go by G14, with today's prices and this round's roles."
        ),
    ),
)
