"""The questions that lead a newcomer to an action in Ghost Island, one short step at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from referee.games.guide.layout import name_for
from referee.games.guide.menus import Option, Question
from referee.games.island.describe import describe
from referee.games.island.guide.board import role_name
from referee.games.island.hand import role_face
from referee.games.island.sentences import role_values
from referee.text.language import _, name_in_language
from rulesets.dealing import Pass
from rulesets.game import Action
from rulesets.island.actions import Buy, FirstRole, Hire, PlayEvent, Sell, Skill, Start, Vote
from rulesets.island.cards import GOODS, START_PRICES, EventCard, Lots, Role, RoleCard
from rulesets.island.choices import LegalActions, legal_actions
from rulesets.island.dealt.observation import Observation, observe
from rulesets.island.events import Result
from rulesets.island.hiring import price_of
from rulesets.island.settlement import election_table
from rulesets.island.setup import take_goods
from rulesets.island.state import State
from rulesets.island.words import camp_name, lots_text

Next = Action | Callable[[], Question]


def first_question(state: State, player: str) -> Question:
    seen = observe(state, player)
    questions = _Questions(seen, legal_actions(seen.state, player))
    assert seen.task
    return {"role": questions.first_role, "start": questions.start, "turn": questions.turn}[seen.task]()


def automatic(state: State, player: str) -> Action | None:
    """Nobody answers a play in this game."""
    return None


def _with_words(heading: str, card: RoleCard | EventCard) -> str:
    words = describe(card)
    return _("{card}: {effects}", card=heading, effects=words) if words else heading


def _signed(n: int) -> str:
    return f"{n:+}" if n else "0"


class _Questions(NamedTuple):
    seen: Observation
    may: LegalActions

    def first_role(self) -> Question:
        options = []
        for card in self.seen.roles:
            label = f"{role_name(card.role)} · {role_face(card).facts}"
            if card.skill:
                label += "\n  " + _("Skill: {effects}", effects=describe(card))
            options.append(Option(label, FirstRole(self.seen.player, card.role)))
        return Question(_("Keep one of these roles for round 1. This one is free."), options)

    def start(self, basket: Lots = ()) -> Question:
        """The goods are gathered one by one, since they are all taken in one action."""
        player = self.seen.player
        state = take_goods(self.seen.state, Start(player, basket), True)[0] if basket else self.seen.state
        goods = legal_actions(state, player).starting_goods()
        steps: dict[str, Next] = {
            good: partial(self.start, tuple((Counter(dict(basket)) + Counter([good])).items())) for good in goods
        }
        shop = partial(self._shop, START_PRICES, steps)
        if basket:
            question = _(
                "So far: {lots}, which leaves {cash} in cash.", lots=lots_text(basket), cash=state.cash(player)
            )
            options = [Option(_("Done: buy these"), Start(player, basket))]
            options += [Option(_("Add another…"), shop)] if goods else []
        else:
            question = _("You may buy up to three goods before the game starts.")
            options = [Option(_("Buy starting goods…"), shop)] if goods else []
            options.append(Option(_("Buy none"), Pass(player)))
        return Question(question, options)

    def turn(self) -> Question:
        question = _("Your turn, with {cash} in cash. Do any of these, in any order.", cash=self.may.player.cash)
        return Question(question, list(self._turn_options()), [self._ending()])

    def _turn_options(self) -> Iterator[Option]:
        may = self.may
        state = self.seen.state
        if playable := [card for card in dict.fromkeys(self.seen.events) if may.event_plays([card])]:
            names = [name_in_language(card.name) for card in playable]
            yield Option(_("Play an event card: {cards}…", cards=names), partial(self._events, playable))
        if uses := may.skill_uses(self.seen.skill):
            label = _("Use my skill: {effects}", effects=describe(RoleCard(may.player.acting, self.seen.skill)))
            yield Option(label, self._aimed(label, uses))
        if most := may.purchases():
            prices = state.buying_prices(may.player)
            steps = {good: self._buying(good, n, prices[good]) for good, n in most.items()}
            yield Option(_("Buy goods, up to {n}…", n=may.goods_left), partial(self._shop, prices, steps))
        if may.sales():
            yield Option(_("Sell goods, and buy none this turn…"), self._sales)
        if most := may.votes():
            label = _("Buy votes, up to {n} at {price} each…", n=max(most.values()), price=may.vote_price)
            yield Option(label, self._votes)

    def _events(self, cards: Sequence[EventCard]) -> Question:
        options = []
        for card in cards:
            heading = _("{name}, fee {fee}", name=name_in_language(card.name), fee=self.may.player.fee_for(card))
            label = _with_words(heading, card)
            options.append(Option(label, self._aimed(label, self.may.event_plays([card]))))
        return Question(_("Play which card? You may play {n} more.", n=self.may.events_left), options)

    def _aimed(self, label: str, ways: Sequence[PlayEvent | Skill]) -> Next:
        """There is one way, or one for each player in the order of play."""
        if len(ways) == 1:
            return ways[0]
        player = self.seen.player
        way_at = dict(zip(self.seen.state.order, ways, strict=True))
        richest_first = sorted(way_at, key=lambda name: (name == player, -self.seen.state.worth(name)))
        options = [Option(name_for(name, player), way_at[name]) for name in richest_first]
        return partial(Question, _("{card}. Who is the chosen player?", card=label), options)

    def _moves(self, result: Result) -> dict[str, int]:
        """Return how far each price moves on this result, by the table in force (G12)."""
        moves = dict.fromkeys(GOODS, 0)
        for good, spaces in election_table(result, self.seen.state.rules)[0]:
            moves[good] += spaces
        return moves

    def _goods(self, price_words: Mapping[str, str], steps: Mapping[str, Next]) -> list[Option]:
        """Offer each good, with what it does in a round for whoever holds it."""
        blue = self._moves("blue")
        green = self._moves("green")
        rows = [
            (
                _(good),
                price_words[good],
                _("income {n}", n=GOODS[good].income),
                _("drift {n}", n=_signed(GOODS[good].drift)),
                _("if blue {n}", n=_signed(blue[good])),
                _("if green {n}", n=_signed(green[good])),
            )
            for good in steps
        ]
        return [*map(Option, rows, steps.values())]

    def _shop(self, prices: Mapping[str, int], steps: Mapping[str, Next]) -> Question:
        options = self._goods({good: _("costs {n}", n=prices[good]) for good in steps}, steps)
        return Question(_("Buy which? Each round it pays income, and its price moves as shown."), options)

    def _how_many(self, amounts: Sequence[Option]) -> Next:
        return partial(Question, _("How many?"), amounts) if len(amounts) > 1 else amounts[0].leads_to

    def _buying(self, good: str, most: int, price: int) -> Next:
        options = []
        for n in range(1, most + 1):
            lots = ((good, n),)
            label = _("Buy {lots} for {cost}", lots=lots_text(lots), cost=n * price)
            options.append(Option(label, Buy(self.seen.player, lots)))
        return self._how_many(options)

    def _sales(self) -> Question:
        price_words = {}
        steps: dict[str, Next] = {}
        for good, most in self.may.sales().items():
            price = self.seen.state.sale_price(self.may.player, good)
            amounts = []
            for n in range(1, most + 1):
                lots = ((good, n),)
                label = _("Sell {lots} for {sum}", lots=lots_text(lots), sum=n * price)
                amounts.append(Option(label, Sell(self.seen.player, lots)))
            price_words[good] = _("fetches {n}", n=price)
            steps[good] = self._how_many(amounts)
        question = _("Sell which? These prices include your management.")
        return Question(question, self._goods(price_words, steps))

    def _votes(self) -> Question:
        options = []
        for camp, most in self.may.votes().items():
            moves = self._moves("blue" if camp == "blue" else "green")
            change = sum(moves[good] * n for good, n in self.may.player.goods.items())
            amounts = []
            for n in range(1, most + 1):
                label = _("Buy {n:vote|votes} for {cost}", n=n, cost=n * self.may.vote_price)
                amounts.append(Option(label, Vote(self.seen.player, camp, n)))
            label = _("For {camp}: if it wins, your goods' worth moves by {n}", camp=camp_name(camp), n=_signed(change))
            options.append(Option(label, self._how_many(amounts)))
        return Question(_("Vote for which camp?"), options)

    def _ending(self) -> Option:
        first, *_others = self.may.endings()
        if isinstance(first, Pass):
            return Option(_("End my turn"), first)
        if self.may.player.spares:
            return Option(_("End my turn: take my spare role, or hire another…"), self._hiring)
        cheapest = min(map(price_of, self.seen.state.market))
        return Option(_("End my turn: hire next round's role, for {price} or more…", price=cheapest), self._hiring)

    def _role_label(self, role: Role) -> str:
        card = next(card for card in (*self.seen.market, *self.seen.roles) if card.role.number == role.number)
        cost = _("your spare") if role in self.may.player.spares else _("costs {n}", n=role.price)
        return _with_words(
            _("{role} ({values}), {cost}", role=role_name(role), values=role_values(role), cost=cost), card
        )

    def _hiring(self) -> Question:
        spares = {role.number: role for role in self.may.player.spares}
        hires = [ending for ending in self.may.endings() if isinstance(ending, Hire)]
        hires.sort(key=lambda hire: sum(map(price_of, hire.roles)))
        options = [Option(self._role_label(spares[hire.use] if hire.use else hire.roles[0]), hire) for hire in hires]
        question = _("Next round's role (politics/management/conscience), with its skill:")
        if sold := hires[0].sell:
            question = _("You cannot pay for any role, so you must sell {lots} for the cheapest:", lots=lots_text(sold))
        elif not self.may.player.spares and not self.may.may_hire(hires[0].roles):
            question = _("You cannot pay for any role and have no goods, so the cheapest takes all your cash:")
        if firsts := [role for role in self.seen.state.market if self._seconds(role)]:
            options.append(Option(_("Hire two, and keep one as a spare…"), partial(self._first_of_two, firsts)))
        return Question(question, options)

    def _seconds(self, first: Role) -> list[Role]:
        return [role for role in self.seen.state.market if role != first and self.may.may_hire([first, role])]

    def _first_of_two(self, roles: Sequence[Role]) -> Question:
        options = [Option(self._role_label(role), partial(self._second_of_two, role)) for role in roles]
        return Question(_("Which is for next round?"), options)

    def _second_of_two(self, first: Role) -> Question:
        options = [
            Option(self._role_label(role), Hire(self.seen.player, (first, role))) for role in self._seconds(first)
        ]
        return Question(_("Which do you keep hidden as a spare?"), options)
