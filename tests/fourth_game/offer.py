"""The commands of Pebbles, and its `GameDefinition`."""

import click

from referee.framework.declaration import CommandGroup
from referee.framework.parameters import many, rule_option
from referee.framework.types import PLAYER, Number
from referee.games.definition import GameDefinition
from rulesets.words import parse_players, pick_player
from tests.fourth_game import rules, view

commands = CommandGroup("pebbles")


@commands.new("Start a game.", "pebbles new Ann Bob")
@many("players", "PLAYER")
@rule_option
def new(session, players, switches):
    return rules.New(parse_players(players), rules.TABLE.parse_switches(switches))


@commands.play("take", "Take pebbles.", "pebbles take Ann 2")
@click.argument("player", type=PLAYER)
@click.argument("n", type=Number(1))
def take(session, state, player, n):
    return rules.Take(pick_player(player, state.seats), n)


KIND = GameDefinition(rules, commands, view, board=lambda: view, rulebook=lambda: view)
