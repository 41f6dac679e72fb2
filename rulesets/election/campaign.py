"""E4 to E9: rounds, turns, wind judgments and press conferences."""

from rulesets.election.actions import NO_CONFERENCE, Clarify, Draw, Effects, News, Round
from rulesets.election.cards import COUNCIL, Effect, Target
from rulesets.election.effects import apply_effects
from rulesets.election.state import ROUNDS, Play, State, Step, Turn
from rulesets.election.wind import is_wind_success, missing_values
from rulesets.errors import Illegal
from rulesets.game import Event, changed, check_present, game_over


def check_campaign(state: State) -> None:
    """Something new can be played: the campaign is on, and no play is half done."""
    if not state.round:
        if COUNCIL not in state.lines:
            raise Illegal("wrong_phase", "E1", "The campaign has not started: lay the `districts` first.")
        raise Illegal(
            "wrong_phase",
            "E3",
            "The campaign has not started: `place` is awaited for {players}.",
            players=state.unplaced,
        )
    if state.races:
        if state.phase == "over":
            raise game_over()
        raise Illegal("wrong_phase", "E10", "The campaign is over and the count has started. Go on with `count`.")
    if state.play and state.dealt:
        raise Illegal(
            "play_pending",
            "E8",
            "{player}'s press conference is awaited: type `clarify` or `clarify no`.",
            player=state.play.target.player,
        )
    if state.play and state.play.awaiting == "clarify":
        raise Illegal(
            "play_pending",
            "E8",
            "{player}'s press conference is awaited: type `clarify DIE`, `clarify no` or `effect EFFECT`.",
            player=state.play.target.player,
        )
    if state.play:
        raise Illegal(
            "play_pending",
            "E9",
            "The effect of {player}'s card is awaited: type `effect EFFECT` or `effect none`.",
            player=state.play.player,
        )


def next_round(state: State, action: Round, strict: bool) -> Step:
    """E4: six rounds, one for each district."""
    check_campaign(state)
    if action.number > ROUNDS:
        raise Illegal("no_such_round", "E4", "Round 6 is the last. After it comes `count`.")
    if strict and action.number <= state.round:
        raise Illegal("no_such_round", "E4", "It is round {n} already. To go back, use `undo`.", n=state.round)
    event = Event("round", "E4", {"round": action.number, "city": state.city(action.number)})
    return changed(state, round=action.number, turn=Turn()), [event]


def turn_of(state: State, player: str, strict: bool) -> Turn | None:
    """E4: naming a later player ends the turns before theirs. A forced play out of turn is in no turn."""
    check_campaign(state)
    check_present(player, state.seats, state.left, "E13")
    seat = state.order.index(player)
    if seat >= state.turn.seat:
        return state.turn if seat == state.turn.seat else Turn(seat)
    if strict:
        raise Illegal(
            "out_of_turn",
            "E4",
            "{player}'s turn in round {n} is over: play has reached {current}. "
            "Type `{onward}` to go on, or put in a forgotten play with `amend N --before`.",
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
        raise Illegal("draw_lost", "E5", "{player} has played this turn, so the draw is lost.", player=action.player)
    if strict and turn and turn.drew:
        raise Illegal("turn_limit", "E5", "{player} has drawn this turn already.", player=action.player)
    if turn:
        state = changed(state, turn=changed(turn, drew=True))
    return state, [Event("drew", "E5", {"player": action.player})]


def check_plays(turn: Turn, player: str) -> None:
    """E5 and E9: a hand of six, and nothing after a boom."""
    if turn.boom:
        raise Illegal(
            "boom", "E9", "{player}'s boom card has ended their plays. A later player may go on.", player=player
        )
    if turn.plays >= turn.allowed:
        raise Illegal(
            "turn_limit",
            "E5",
            "{player} has played all {n} cards of this turn. A later player may go on.",
            player=player,
            n=turn.plays,
        )


def check_target(state: State, turn: Turn, target: Target) -> None:
    """E6: a candidate still standing, in this round's district unless `targets=any`."""
    targets = state.rules["targets"]
    if targets != "any" and target.district != state.round:
        raise Illegal(
            "bad_target",
            "E6",
            "Round {n} is played in district {n}, so {target} is no target.",
            n=state.round,
            target=str(target),
        )
    if targets == "one" and turn.target not in (None, target):
        raise Illegal(
            "bad_target", "E6", "With targets=one, this turn's cards all go on {target}.", target=str(turn.target)
        )
    if state.at(target).withdrawn:
        raise Illegal(
            "bad_target", "E6", "{target} has withdrawn. Play on a candidate still standing.", target=str(target)
        )


def play_news(state: State, action: News, strict: bool) -> Step:
    """E8: a played card needs a wind judgment."""
    turn = turn_of(state, action.player, strict)
    if action.target.player == COUNCIL:
        raise Illegal("bad_target", "E6", "A council card is no target. An effect can change it: `power-1@council`.")
    if turn:
        if strict:
            check_plays(turn, action.player)
            check_target(state, turn, action.target)
        turn = changed(turn, plays=turn.plays + 1, target=action.target)
    judgment = _judge(state, "wind", "E7", action.player, action.target, action.die)
    play = Play(action.player, action.target, "clarify", action.card) if judgment.facts["success"] else None
    state = changed(state, turn=turn or state.turn, played=True, play=play)
    if not play:
        return state, [judgment, *_ignored(action.conference, action.effects)]
    if action.conference is None and not action.effects:
        return state, [judgment]
    state, events = _press_conference(state, play, action.conference or NO_CONFERENCE, action.effects)
    return state, [judgment, *events]


def clarify(state: State, action: Clarify, strict: bool) -> Step:
    if not state.play:
        raise Illegal(
            "not_awaited", "E8", "No press conference is awaited. One follows a `news` whose judgment succeeds."
        )
    if state.play.awaiting != "clarify":
        raise Illegal("not_awaited", "E8", "The press conference is over. Type the card's `effect`.")
    return _press_conference(state, state.play, action.die, action.effects)


def take_effect(state: State, action: Effects, strict: bool) -> Step:
    if not state.play:
        raise Illegal("not_awaited", "E9", "No effect is awaited. For a correction, use `adjust`.")
    if state.play.awaiting == "clarify":
        return _press_conference(state, state.play, NO_CONFERENCE, action.effects)
    return _land(state, state.play, action.effects)


def _press_conference(state: State, play: Play, die: int, effects: tuple[Effect, ...]) -> Step:
    """E8: the target's owner may make a second judgment, whose success cancels the card."""
    owner = play.target.player
    if die == NO_CONFERENCE:
        event = Event("no_conference", "E8", {"player": owner})
    else:
        event = _judge(state, "conference", "E8", owner, play.target, die)
        if event.facts["success"]:
            return changed(state, play=None), [event, *_ignored(None, effects)]
    effects = effects or (play.card.effects if play.card else ())
    if not effects:
        return changed(state, play=play._replace(awaiting="effect")), [event]
    state, events = _land(state, play, effects)
    return state, [event, *events]


def _land(state: State, play: Play, effects: tuple[Effect, ...]) -> Step:
    """E9: the card's effect happens."""
    return apply_effects(changed(state, play=None), play.player, play.target, effects, "E9")


def _judge(state: State, kind: str, rule: str, player: str, target: Target, die: int) -> Event:
    level = state.at(target).level
    if level is None:
        raise missing_values("E7", [(target, "level")])
    success = is_wind_success(die, level)
    return Event(
        kind, rule, {"player": player, **state.identify(target), "die": die, "level": level, "success": success}
    )


def _ignored(conference: int | None, effects: tuple[Effect, ...]) -> list[Event]:
    if not conference and not effects:
        return []
    return [Event("ignored", "E8", {"words": " ".join(str(word) for word in (conference, *effects) if word)})]
