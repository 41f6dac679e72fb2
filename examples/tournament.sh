#!/bin/sh
# A whole event, from the roster to the champion, with its tables refereed in parallel on two laptops.
# It writes open.db, laptop.db, seats.html and standings.csv in the current folder.
set -eu
export REFEREE_FILE=open.db

referee tournament new --game election --rounds 3 --seed 2014 --title "Friday open"
referee tournament add --from "$(dirname "$0")/roster.csv" --apart 社團

# Stands in for the person at one table: types a short made-up game, whose cards go by the round.
referee_table() {
  round=$1 file=$2 game=$3
  shift 3
  {
    echo "districts 台北:5:4 新北:5:3 桃園:4:3 台中:4:5 台南:3:2 高雄:3:4"
    seat=0
    for player; do
      seat=$((seat + 1))
      card="3:party$seat:$((seat * 7 + round))"
      echo "place $player r:$((6 + (seat + round) % 4)):$card b:$((5 + seat % 2)):$card b:$((5 + seat % 3)):$card" \
        "y:$((8 - seat)):$card y:$((3 + seat * round % 5)):$card y:4:$card"
    done
    echo "news $1 $2 5 2 power-1"
    echo "round 6"
    echo "count"
  } | referee -f "$file" -t "$game" run - > /dev/null
}

# Prints a line for each table of this round: its game, then its players.
tables() {
  referee tournament status --json | python3 -c '
import json, sys
for table in json.load(sys.stdin.buffer)["tables"]:
    sys.stdout.buffer.write(" ".join([table["game"], *table["players"]]).encode() + b"\n")'
}

# Seats a round and plays it. Its first table is at a second laptop, which starts from a copy of the file.
play_round() {
  echo
  referee tournament seat
  referee tournament print seats.html --what seats > /dev/null
  rm -f laptop.db
  referee backup laptop.db > /dev/null
  tables | {
    referees= file=laptop.db
    while read -r table; do
      referee_table "$1" "$file" $table &  # unquoted, to split it into words
      referees="$referees $!" file=open.db
    done
    for referee in $referees; do wait "$referee"; done
  }
  referee merge laptop.db
}

play_round 1
referee tournament drop Gus
referee tournament add Hal
play_round 2
play_round 3

echo
referee tournament cut 4 --lots
play_round 4

echo
referee tournament standings
referee tournament standings -o standings.csv
