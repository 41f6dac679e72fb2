"""The commands of Pebbles, and its `Kind`."""

import click

from referee.command.declaration import Family
from referee.command.parameters import many, number, rule_option
from referee.games.kind import Kind
from rulesets.words import parse_players, pick_player
from tests.fourth_game import rules, view

commands = Family("pebbles")


@commands.new("Start a game.", "pebbles new Ann Bob")
@many("players", "PLAYER")
@rule_option
def new(session, players, switches):
    return rules.New(parse_players(players), rules.TABLE.parse_switches(switches))


@commands.play("take", "Take pebbles.", "pebbles take Ann 2")
@click.argument("player")
@click.argument("n", callback=number(1))
def take(session, state, player, n):
    return rules.Take(pick_player(player, state.seats), n)


KIND = Kind(rules, commands, view, board=lambda: view, rulebook=lambda: view)
