#!/usr/bin/env bash
# A whole hosted match with curl and jq: game.sh [ADDRESS] [GAME]. It plays the last legal action each time.
set -euo pipefail
server=${1:-http://127.0.0.1:8000} game=${2:-trench} token=
api() {
  curl -sS --fail-with-body "$server/v1/$1" -H "X-Seat-Token: $token" -H "Content-Type: application/json" "${@:2}"
}

# Take the first seat, and give the others to a bot.
seats=$(api games | jq -c --arg game "$game" '.games[] | select(.name == $game) | {(.seats[0]): "human", "*": "easy"}')
made=$(api matches -d "{\"game\": \"$game\", \"seats\": $seats}")
read -r match token < <(jq -r '"\(.id) \(.tokens[])"' <<<"$made")

# With `wait`, the answer comes when it is our turn again.
seen=$(api "matches/$match?wait=30")
while true; do
  jq -r '.events[].text' <<<"$seen"
  next=$(jq -c 'if .done then 0 elif .actions == [] then 1 else {move, action: .actions[-1].id} end' <<<"$seen")
  case $next in
    0) break ;;
    1) seen=$(api "matches/$match?wait=30") ;;
    *) seen=$(api "matches/$match/actions?wait=30" -d "$next") ;;
  esac
done

api "matches/$match/record" | jq -c .result
