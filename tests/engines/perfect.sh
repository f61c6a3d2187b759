# A perfect engine in another language, which speaks the line protocol.
declare -A known
lines=(012 345 678 036 147 258 048 246)
names=(a1 b1 c1 a2 b2 c2 a3 b3 c3)

solve() { # Sets known[board] to the score, from 0 to 2, and the move.
    local board=$1 me=$2 other=$3 best=-1 move cell line next score
    [[ ${known[$board]} ]] && return
    for cell in {0..8}; do
        [[ ${board:cell:1} == . ]] || continue
        next=${board:0:cell}$me${board:cell+1} score=
        for line in "${lines[@]}"; do
            [[ $line == *$cell* ]] || continue
            [[ ${next:${line:0:1}:1}${next:${line:1:1}:1}${next:${line:2:1}:1} == "$me$me$me" ]] && score=2
        done
        [[ $score || $next == *.* ]] || score=1
        [[ $score ]] || { solve "$next" "$other" "$me"; score=$((2 - ${known[$next]:0:1})); }
        ((score > best)) && best=$score move=${names[cell]}
    done
    known[$board]=$best$move
}

while read -r position turn; do
    board=${position//\//}
    if [[ $turn == X ]]; then solve "$board" X O; else solve "$board" O X; fi
    echo "${known[$board]:1}"
done
