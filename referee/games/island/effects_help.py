"""The two screens of `help effects` for Ghost Island."""

from referee.text.language import _


def effects_help() -> str:
    return f"{_plain_cards_help()}\n\n{_other_cards_help()}"


def _plain_cards_help() -> str:
    return _(
        "An effect is WHAT[@WHOM][~ROUNDS]. Several happen from left to right.\n"
        "WHAT\n"
        "  gold+2  tech-10%  oil=15    a price, or those of stocks, currencies,\n"
        "                              commodities or goods: stocks-2\n"
        "  cash+5  cash-25%  cash=30   to or from the bank; a % is rounded toward 0\n"
        "  cash-3:tech                 3 for each tech card held\n"
        "  take.cash=5  take.cash=50%  from WHOM to the player, as far as they have it;\n"
        "  take.gold=1                 give.cash=5 and the like go the other way\n"
        "  hold.gold+1  hold.gold-1    cards from or to the supply\n"
        "  draw+1  draw-1              event cards\n"
        "  blue+2  green-1             votes\n"
        "  politics+1  management-2    the role, for this round\n"
        "  discount+2                  off each good bought, for this round\n"
        "  dividends=2  ban-stocks     this round's income; no trade in stocks\n"
        "  mark='no votes'  unmark     a reminder of anything else; none does nothing\n"
        "WHOM is whoever plays it, unless you add\n"
        "  @Bob  @2  @chosen           a name, a seat, or the player given with --at\n"
        "  @self  @others  @all        @:self if a name starts like that\n"
        "  @conscience=1  @holds=gold  the others of that conscience; all who hold it\n"
        "  @most=cash  @least=worth    or of a good; ties all count\n"
        "~ROUNDS, on the role, a discount or a mark: ~1 is this round, ~2 the next too\n"
        "As in: event Ann stocks-2 take.cash=10%@most=cash --save Crash"
    )


def _other_cards_help() -> str:
    return _(
        "For cards that ask, check, wait or bend a rule\n"
        "1 BLANKS follow the card's name (event Ann Lotto 4), or come with --with\n"
        "  cash+_  _+2  cash-5@_  result=_   an amount, a good, a player, a camp\n"
        "  cash+die  cash+5:die              a die; 5 for each pip\n"
        "2 READING THE TABLE\n"
        "  cheapest+3  dearest-3             those goods; ties all count\n"
        "  @cash=50..  @conscience=1..2      ranges, also of worth, politics, management\n"
        "  @next  @backed                    next to play; voted for the winning camp\n"
        "3 CONDITIONS test a group that the player is in, the board, a die or an answer\n"
        "  if die=4..6 cash+20 else cash-10  if oil=20..  if result=blue  if _\n"
        "4 MOMENTS are turn, next-turn, buy, sell, vote, event, count, settle and end\n"
        "  cash+30 when settle cash-35       once; `status` lists it, `unmark` lifts it\n"
        "  when sell=stocks@all~1 cash-2@them   each time this round; @them is who sold\n"
        "  when end if most=usd cash+20\n"
        "5 BENDING A RULE, for this round or for ~ROUNDS\n"
        "  buys+1  plays-1  vote-price-50%   a turn's limits; a vote. Also conscience+2\n"
        "  trade=both  trade=none[:GOOD]     buy and sell in one turn; do neither\n"
        "  discount+3:tech  dividends=0:stocks   for that good or sort alone\n"
        "  result=blue  result=reverse       or green, or tie: decides the election\n"
        "  take.events=1@chosen              takes an event card\n"
        "  copy  cancel                      repeats or takes back the last card\n"
        "--react plays out of turn. --says TEXT keeps the card's printed text."
    )
