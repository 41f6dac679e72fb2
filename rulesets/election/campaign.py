"""E4 to E9: rounds, turns, wind judgments and press conferences."""

from functools import partial

from rulesets.effects.structure import card_words
from rulesets.effects.values import Values, ask_after, take_the_rest
from rulesets.election.actions import NO_CONFERENCE, Clarify, Draw, Effects, News, Round
from rulesets.election.cards import COUNCIL, CardWord, NewsCard, Target
from rulesets.election.effects.cancel import only_to_copy
from rulesets.election.effects.groups import Aim
from rulesets.election.effects.lapses import end_round
from rulesets.election.effects.playing import land, reach
from rulesets.election.events import ConferenceJudged, ElectionEvent, Judgment, NoConference, WindJudged
from rulesets.election.limits import check_plays_left, objection_to
from rulesets.election.state import ROUNDS, Play, State, Step, Turn
from rulesets.election.wind import is_wind_success, missing_values
from rulesets.errors import LateError, RuleError
from rulesets.game import game_over
from rulesets.seats import check_present


def check_campaign(state: State) -> None:
    """Refuse a new play unless the campaign is on and no play is half done."""
    if not state.round:
        if COUNCIL not in state.lines:
            raise RuleError("wrong_phase", "E1", "The campaign has not started: lay the `districts` first.")
        raise RuleError(
            "wrong_phase",
            "E3",
            "The campaign has not started: `place` is awaited for {players}.",
            players=state.unplaced,
        )
    if state.races:
        if state.phase == "over":
            raise game_over()
        raise RuleError("wrong_phase", "E10", "The campaign is over and the count has started. Go on with `count`.")
    if state.play and state.dealt:
        raise RuleError(
            "play_pending",
            "E8",
            "{player}'s press conference is awaited: type `clarify` or `clarify no`.",
            player=state.play.target.player,
        )
    if state.play and state.play.awaiting == "clarify":
        raise RuleError(
            "play_pending",
            "E8",
            "{player}'s press conference is awaited: type `clarify DIE`, `clarify no` or `effect EFFECT`.",
            player=state.play.target.player,
        )
    if state.play:
        raise RuleError(
            "play_pending",
            "E9",
            "The effect of {player}'s card is awaited: type `effect EFFECT` or `effect none`.",
            player=state.play.player,
        )


def next_round(state: State, action: Round, strict: bool) -> Step:
    """E4: there are six rounds, one for each district."""
    check_campaign(state)
    if action.number > ROUNDS:
        raise RuleError("no_such_round", "E4", "Round 6 is the last. After it comes `count`.")
    if strict and action.number <= state.round:
        raise RuleError("no_such_round", "E4", "It is round {n} already. To go back, use `undo`.", n=state.round)
    events: list[ElectionEvent] = []
    while state.round + 1 < action.number and any(waiting.when.moment == "round" for waiting in state.waiting):
        state, skipped = _start_round(state, state.round + 1)
        events += skipped
    state, started = _start_round(state, action.number)
    return state, events + started


def _start_round(state: State, number: int) -> Step:
    state, ended = end_round(state, number - 1)
    last_card = only_to_copy(state.last_card)
    state = state._replace(round=number, order=state.order_in(number), turn=state.new_turn(), last_card=last_card)
    events: list[ElectionEvent] = [
        *ended,
        {"kind": "round", "rule": "E4", "round": state.round, "city": state.city(state.round)},
    ]
    if state.rotates and (first := state.in_turn):
        events.append({"kind": "starts", "rule": None, "player": first})
    if state.waiting:
        state, happened = reach(state, "round")
        events += happened
    return state, events


def turn_of(state: State, player: str, strict: bool) -> Turn | None:
    """E4: naming a later player ends the turns before theirs. A forced play out of turn is in no turn."""
    check_campaign(state)
    check_present(player, state.seats, state.left, "E13")
    seat = state.order.index(player)
    if seat == state.turn.seat:
        return state.turn
    if seat > state.turn.seat:
        return state.new_turn(seat)
    if strict:
        raise LateError(
            "out_of_turn",
            "E4",
            "{player}'s turn in round {n} is over: play has reached {current}. Type `{onward}` to go on.",
            player=player,
            n=state.round,
            current=state.order[state.turn.seat],
            onward="round" if state.round < ROUNDS else "count",
        )
    return None


def draw(state: State, action: Draw, strict: bool) -> Step:
    """E5: whoever plays before drawing has lost the draw."""
    turn = turn_of(state, action.player, strict)
    if strict and turn and turn.plays:
        raise RuleError("draw_lost", "E5", "{player} has played this turn, so the draw is lost.", player=action.player)
    if strict and turn and turn.drew:
        raise RuleError("turn_limit", "E5", "{player} has drawn this turn already.", player=action.player)
    if turn:
        state = state._replace(turn=turn._replace(drew=True))
    return state, [{"kind": "drew", "rule": "E5", "player": action.player, "hand": state.hand_size}]


def play_news(state: State, action: News, strict: bool) -> Step:
    """E8: a played card needs a wind judgment."""
    turn = _turn_after(state, action, strict)
    wind: WindJudged = {"kind": "wind", "rule": "E7", **_judge(state, action.player, action.target, action.die)}
    told = _says(action.card.says if action.card else action.says)
    told.append(wind)
    if not wind["success"]:
        state = state._replace(turn=turn, played=True, last_card=only_to_copy(state.last_card))
        return state, [*told, *_ignored(action.conference, action.effects)]
    play = Play(action.player, action.target, "clarify", action.card, action.chosen)
    state = state._replace(turn=turn, played=True, play=play)
    if action.conference is None and not action.effects and not state.at(action.target).has("silent"):
        return _await(state, play, strict), told
    state, events = _press_conference(state, play, action.conference or NO_CONFERENCE, action.effects, strict)
    return state, [*told, *events]


def _says(text: str | None) -> list[ElectionEvent]:
    return [{"kind": "says", "rule": None, "text": text}] if text else []


def _await(state: State, play: Play, strict: bool) -> State:
    """Keep the values typed with a known card until it lands. One that will not do is refused now."""
    values = take_the_rest() if play.card else ()
    if not values or not play.card:
        return state
    if strict:
        trial = Values(values, choose=lambda question: "1" if state.dealt and question.kind == "die" else None)
        try:
            with trial:
                _land(state, play, play.card.effects)
        except RuleError:  # Whatever else the card needs is asked for when it lands.
            trial.left.clear()
        if not state.dealt:  # There the dealer's die decides which blanks are reached.
            trial.check_all_used()
    return state._replace(play=play._replace(values=values))


def _turn_after(state: State, action: News, strict: bool) -> Turn:
    """E5 and E6: check that the play is allowed, and return the turn with it counted."""
    turn = _reaction(state, action.player) if action.react else turn_of(state, action.player, strict)
    if action.target.player == COUNCIL:
        raise RuleError("bad_target", "E6", "A council card is no target. An effect can change it: `power-1@council`.")
    if not turn:
        return state.turn
    if strict:
        check_plays_left(turn, action.player)
        if objection := objection_to(action.target, state, turn):
            raise objection
    return state.turn if action.react else turn._replace(plays=turn.plays + 1, target=action.target)


def _reaction(state: State, player: str) -> Turn:
    """A card played out of turn is judged as the first of a turn of its own, which is then forgotten."""
    check_campaign(state)
    check_present(player, state.seats, state.left, "E13")
    return state.new_turn()


def clarify(state: State, action: Clarify, strict: bool) -> Step:
    if not state.play:
        raise RuleError(
            "not_awaited", "E8", "No press conference is awaited. One follows a `news` whose judgment succeeds."
        )
    if state.play.awaiting != "clarify":
        raise RuleError("not_awaited", "E8", "The press conference is over. Type the card's `effect`.")
    return _press_conference(state, _aimed(state.play, action.chosen), action.die, action.effects, strict)


def take_effect(state: State, action: Effects) -> Step:
    if not state.play:
        raise RuleError("not_awaited", "E9", "No effect is awaited. For a correction, use `adjust`.")
    play = _aimed(state.play, action.chosen)
    if action.name:
        play = play._replace(card=NewsCard(action.name, action.effects))
    if play.awaiting == "clarify":
        state, events = _press_conference(state, play, NO_CONFERENCE, action.effects, strict=False)
    else:
        state, events = _land(state, play, action.effects)
    return state, [*_says(action.says), *events]


def _aimed(play: Play, chosen: Target | None) -> Play:
    """The latest `--at` of a play counts."""
    return play._replace(chosen=chosen) if chosen else play


def _press_conference(state: State, play: Play, die: int, effects: tuple[CardWord, ...], strict: bool) -> Step:
    """E8: the target's owner may make a second judgment, whose success cancels the card."""
    owner = play.target.player
    conference: NoConference | ConferenceJudged
    is_silent = state.at(play.target).has("silent")
    if die == NO_CONFERENCE:
        conference = {"kind": "no_conference", "rule": "E8", "player": owner}
        if is_silent:
            conference["silent"] = True
    elif is_silent and strict:
        raise RuleError(
            "not_awaited",
            "E8",
            "{target} is silent, and holds no press conference. Type `no` in place of its die.",
            target=str(play.target),
        )
    else:
        judgment = _judge(state, owner, play.target, die)
        conference = {"kind": "conference", "rule": "E8", **judgment}
        if judgment["success"]:
            state = state._replace(play=None, last_card=only_to_copy(state.last_card))
            return state, [conference, *_ignored(None, effects)]
    if play.card and not effects:
        effects = play.card.effects
    if not effects:
        return state._replace(play=play._replace(awaiting="effect")), [conference]
    state, events = _land(state, play, effects)
    return state, [conference, *events]


def _land(state: State, play: Play, effects: tuple[CardWord, ...]) -> Step:
    """E9: the card's effect happens."""
    aim = Aim(play.player, play.target, play.chosen)
    name = play.card.name if play.card else None
    return land(state, aim, effects, name, partial(ask_after, list(play.values), is_dealt=bool(state.dealt)))


def _judge(state: State, player: str, target: Target, die: int) -> Judgment:
    """E7: judge a die against the target's level after effects."""
    level = state.at(target).level
    if level is None:
        raise missing_values("E7", [(target, "level")])
    success = is_wind_success(die, level)
    return {"player": player, **state.identify(target), "die": die, "level": level, "success": success}


def _ignored(conference: int | None, effects: tuple[CardWord, ...]) -> list[ElectionEvent]:
    """Report what was typed past the point at which the play ended."""
    values = take_the_rest()
    if not conference and not effects and not values:
        return []
    words = [str(conference)] if conference else []
    return [{"kind": "ignored", "rule": "E8", "words": " ".join([*words, *card_words(effects), *values])}]
