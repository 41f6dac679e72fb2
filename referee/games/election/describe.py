"""War of Election's effects in plain words, to check against a card."""

from collections.abc import Sequence

from referee.text.language import _, render
from rulesets.election.cards import CardWord, NewsCard
from rulesets.election.effects.wording import describe_words
from rulesets.errors import Text
from rulesets.packs import Card


def describe(card: Card) -> str:
    return render(describe_words(card.effects)) if isinstance(card, NewsCard) else ""


def in_plain_words(effects: Sequence[CardWord]) -> Text:
    return Text("In words: {effects}.", effects=describe_words(effects))


def effects_help() -> str:
    return f"{_plain_cards_help()}\n\n{_other_cards_help()}"


def _plain_cards_help() -> str:
    return _(
        "War of Election: an effect is WHAT[@WHOM][~ROUNDS]. They happen left to right.\n"
        "WHAT   power+2 power-2 power=5   the same for level\n"
        "       power+50% power-50%       of the present power, rounded toward zero\n"
        "       share+5 share-5 share=40  vote share, kept within 0 to 100\n"
        "       party=Sun party=none party=target    a party, none, or the target's\n"
        "       withdraw return colour=red    out of the race; back in; a new colour\n"
        "       swap=Bob/3 swap=self swap=chosen    two cards change places\n"
        "       draw+1 boom none          more cards; no more plays; nothing\n"
        "       mark=immune unmark=immune unmark    a reminder, settled before the count\n"
        "@WHOM  left out                  the card's target\n"
        "       Bob Bob/3 2 Lin council   a player, a seat, a politician, the council\n"
        "       self owner                the player's own; the target's player's\n"
        "       all others                everyone; all but the player's own\n"
        "       party=Sun party=target colour=red   by party, or by card colour\n"
        "       most=power least=power    the same for level; ties all count\n"
        "       chosen                    the player named by --at\n"
        "       A group is those still standing in the target's district. Add /3 for\n"
        "       district 3, or /all for each. @:self is the group, whatever the names.\n"
        "~1     until this round ends, and ~2 the next: for + and - on power and level,\n"
        "       and for marks. Round 6 ends as the count starts.\n"
        "Example: news Ann Bob 5 power-1@party=Sun/all~1 boom --save Blackout"
    )


def _other_cards_help() -> str:
    return _(
        "War of Election: cards that ask, check, wait or bend a rule.\n"
        "ASK    power-_ party=_ swap=_    a blank, given after the card's name or by\n"
        "                                 --with: news Ann Bob 5 1 Trolls 4\n"
        "READ   power-die power+2:die     a die that is turned up; 2 for each pip\n"
        "       power+1:party=target/all  1 for each member of a group\n"
        "       power+2@power=..3         a range is a group: power, level or share\n"
        "CHECK  if party=Sun power-3 else power-1     is the target in that group?\n"
        "       if die=4..6 withdraw      if _ power-2 else draw-6@owner    yes or no\n"
        "WAIT   when withdrawn return     once, when an effect withdraws the target\n"
        "       when round~3 power+1      each new round, for this round and 2 more\n"
        "       when count power+2        before the first district is counted\n"
        "       when elected if die=1..3 votes-2      once the target has won the seat\n"
        "       An if runs to the next if or when, and a when to the next when.\n"
        "       `status` lists what waits, and `adjust TARGET unmark` takes it off.\n"
        "BEND   immune silent             no target; no press conference. For this\n"
        "                                 round, or with ~2 the next too\n"
        "       tiebreak popular          wins a tie; the district goes by vote share\n"
        "       votes+1 votes-2           the votes of the target's player, for good\n"
        "       draw-2@owner draw+1@all   those players discard, or draw\n"
        "       copy cancel               repeat the last card; take it back\n"
        "--react plays out of turn. --says TEXT keeps the card's printed text.\n"
        "Example: news Bob Ann 5 cancel copy --react --save Boomerang"
    )
