#!/usr/bin/env bash
# A whole day, from the sign-up sheet to the prizes. The 43 players and all their scores are made up.
# It writes open.db, door.csv, scores.tsv, seats.html and standings.csv in the current folder.
set -euo pipefail
export REFEREE_FILE=open.db
signups=$(dirname "$0")/signups.csv

# Stands in for the score slips: gives these scores, seat by seat, to each table that is still open.
report_round() {
  local scores=("$@") table seat
  printf 'table\tplayer\tscore\n' > scores.tsv
  # A line holds a table's game, its state and its players, with tabs between them.
  referee tournament status --plain | while IFS=$'\t' read -r -a table; do
    [ "${table[1]}" = open ] || continue
    local players=("${table[@]:2}")
    for seat in "${!players[@]}"; do
      printf '%s\t%s\t%s\n' "${table[0]}" "${players[seat]}" "${scores[seat]}"
    done
  done >> scores.tsv
  referee tournament report --from scores.tsv
}

# The night before: three rounds, then a semi-final of 16 and a final of 4. Clubs are kept apart.
referee tournament new --game election --rounds 3 --cuts 16,4 --minutes 50 --seed 2014 --title "Spring open"
referee tournament add --from "$signups" --apart Club --tag Category

# At the door, everyone turns up but Gus and Ned.
grep -v -e '^Gus,' -e '^Ned,' "$signups" > door.csv
referee tournament checkin --from door.csv

# Round 1 is War of Election. The organiser looks the seats over before the room sees them.
referee run - <<'END'
tournament seat --hold
tournament publish
tournament print seats.html --what seats
tournament clock start
END
report_round 5 4 2 1

# Round 2 is Ghost Island, with a late entry. One table is refereed here, and runs out of time.
# A number in place of a name means the player in that seat.
referee run - <<'END'
tournament add Vic
tournament tag Vic Club=Hill
tournament seat --game island
tournament clock start
END
referee -t r2t1 run - <<'END'
role 1 1:2:5:2
role 2 2:1:3:1
role 3 3:3:0:3
role 4 4:2:2:2
start 1 gold gold
start 2 tech
start 3 usd oil
event 1 gold+4 tech+1
tournament clock +5 -t r2t1
finish
END
report_round 96 131 118 104

# Round 3 is War of Election again, and Bob is late for it.
referee run - <<'END'
tournament seat
tournament clock start
tournament adjust Bob points-0.5 --why "late back from lunch"
END
report_round 2 1 6 3

# The team prize goes by each club's best three in the rounds that everyone played.
# Then `seat` makes the first cut, and draws lots if there is a tie across the line.
referee run - <<'END'
tournament standings --by Club --best 3
tournament seat --lots
END
report_round 3 5 1 2

# The wall shows no result of the final until the prizes.
referee run - <<'END'
tournament seat --lots
tournament hold standings
END
report_round 4 2 5 1

referee run - <<'END'
tournament standings --only Category=junior
tournament standings
tournament standings -o standings.csv
tournament publish
END
