#!/bin/sh
# A whole event, from the roster to the final standings, with its tables refereed in parallel.
# It writes open.db and standings.csv in the current folder.
set -eu
export REFEREE_FILE=open.db

referee tournament new --game election --rounds 3 --seed 2014
referee tournament add --from "$(dirname "$0")/roster.csv"

# Stands in for the person at one table: types a short made-up game, whose cards go by the round.
referee_table() {
  round=$1 game=$2
  shift 2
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
  } | referee -t "$game" run - > /dev/null
}

# Prints a line for each table of this round: its game, then its players.
tables() {
  referee tournament status --json | python3 -c '
import json, sys
for table in json.load(sys.stdin.buffer)["tables"]:
    sys.stdout.buffer.write(" ".join([table["game"], *table["players"]]).encode() + b"\n")'
}

for round in 1 2 3; do
  echo
  referee tournament seat
  tables | {
    referees=
    while read -r table; do
      referee_table "$round" $table &  # unquoted, to split it into words
      referees="$referees $!"
    done
    for referee in $referees; do wait "$referee"; done
  }
  if [ "$round" = 1 ]; then
    referee tournament drop Gus
    referee tournament add Hal
  fi
done

echo
referee tournament standings
referee tournament standings --csv > standings.csv
