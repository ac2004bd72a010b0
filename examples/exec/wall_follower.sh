#!/bin/sh
# A cave agent in POSIX shell: it keeps its right hand on the wall, and never steps on a monster.
# It reads only the view, so it plays under --fog too.
#
#   caverna run lessons/01-daylight --agent "exec:sh wall_follower.sh"

heading=right
at_wall=no

# Sets $mark to what lies one step away. The view is nine rows of nine with the caver in the
# middle, and each row takes twelve characters of the JSON: nine marks, two quotes and a comma.
look() {
    case $1 in
        up) skip=$((3 * 12 + 4)) ;;
        down) skip=$((5 * 12 + 4)) ;;
        left) skip=$((4 * 12 + 3)) ;;
        right) skip=$((4 * 12 + 5)) ;;
    esac
    mark=$rows
    while [ $((skip -= 1)) -ge 0 ]; do mark=${mark#?}; done
    mark=${mark%"${mark#?}"}
}

# Sets $action: an exit if one is in reach, or else the first free way from the right round.
choose() {
    case $heading in
        up) ways="right up left down" ;;
        right) ways="down right up left" ;;
        down) ways="left down right up" ;;
        left) ways="up left down right" ;;
    esac
    # With no wall to follow yet, turning right would only lead round in a circle.
    if [ $at_wall = no ]; then
        look $heading
        case $mark in
            "#" | P) at_wall=yes ways="up left down" ;;
            *) ways="$heading $ways" ;;
        esac
    fi
    action=resign
    for way in $ways; do
        look "$way"
        case $mark in
            X) action=$way; return ;;
            "#" | P) ;;
            *) [ "$action" = resign ] && action=$way ;;
        esac
    done
}

while IFS= read -r message; do
    case $message in
        '{"type":"start"'*)
            echo '{"ready":true}'
            ;;
        '{"type":"turn"'*)
            rows=${message#*'"rows":["'}
            choose
            heading=$action
            echo "going $action" >&2
            echo "{\"action\":\"$action\"}"
            ;;
    esac
done
