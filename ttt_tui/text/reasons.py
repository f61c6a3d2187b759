"""The one place that turns a reason into words."""

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.evidence import find_evidence
from ttt_tui.engine.reasons import Reason, ReasonKind, explain, is_a_run_of_threats
from ttt_tui.engine.solver import Solver, Stop, never
from ttt_tui.game.cells import Cell, cells_of
from ttt_tui.game.game import Game
from ttt_tui.game.threats import open_lines_through, safe_cells, threats
from ttt_tui.text.words import cells_words, counted, line_words, spelled, value_words


def why(analysis: Analysis, cell: Cell, solver: Solver, stop: Stop = never) -> str:
    """The words for a move, with whatever evidence the solver finds before it is stopped."""
    evidence = find_evidence(analysis.position, cell, analysis.moves[cell], solver, stop)
    return reason_words(analysis, cell, explain(analysis, cell, evidence))


def reason_words(analysis: Analysis, cell: Cell, reason: Reason) -> str:
    """A sentence or two, which begin with the move's name."""
    return f"{analysis.position.rules.name(cell)} {_predicate(analysis, cell, reason)}."


def _predicate(analysis: Analysis, cell: Cell, reason: Reason) -> str:
    position = analysis.position
    score = analysis.moves[cell].score
    rules = position.rules
    me = position.turn
    them = position.turn.other
    either = cells_words(rules, reason.cells, "or") if reason.cells else ""
    verdict = _verdict(analysis, cell)

    match reason.kind:
        case ReasonKind.COMPLETES if rules.misere:
            return f"completes {_board_line(reason)}, so it {verdict}"
        case ReasonKind.COMPLETES:
            return f"completes {_board_line(reason)} and wins"
        case ReasonKind.SLOW_WIN:
            return f"still wins, but {either} would win at once"
        case ReasonKind.ONLY_DRAWS:
            winning = value_words(analysis.moves[reason.cells[0]])
            return f"throws away the win, and only draws: {either} {winning}"
        case ReasonKind.WINS if rules.misere:
            return f"wins. {_running_out(reason)}"
        case ReasonKind.WINS:
            return _winning(reason)
        case ReasonKind.LOSES if rules.misere:
            return f"{verdict}. {_running_out(reason)}"
        case ReasonKind.LOSES:
            return _losing(analysis, cell, reason)
        case ReasonKind.BLOCKS:
            blocks = f"blocks {them}, who was about to complete {_board_line(reason)}"
            return f"{verdict}, though it {blocks}" if score == -1 else blocks
        case ReasonKind.FORCES:
            reply = rules.name(reason.line.moves[1])
            if either:
                return f"forces {them} to {reply}, so {them} has no time to fork at {either}"
            return f"{verdict}. It threatens to win at {reply}, so {them} must block there"
        case ReasonKind.MEETS_DANGER:
            return f"{verdict}. Left alone, {them} would {_attack(reason.line)}"
        case ReasonKind.SETS_TRAP:
            return f"sets a trap: {them} loses with any answer but {either}"
        case ReasonKind.DEAD if position.empty.bit_count() == 1:
            return "fills the board with no line, for a draw"
        case ReasonKind.DEAD:
            return "leaves no line that either side can still complete"
        case ReasonKind.QUIET:
            return f"{verdict}. {_quiet(analysis, cell, reason)}"
        case ReasonKind.SAFE:
            return f"{verdict}. {_safe(analysis, cell, reason)}"
        case ReasonKind.HALF_TURN:
            verdict = "can't lose" if score is None else verdict
            copy = f"{me} can copy each move across the centre"
            return f"{verdict}. {copy}, so {them} would complete any line first"


def _verdict(analysis: Analysis, cell: Cell) -> str:
    """A draw is only said to be held once no other move may prove to win."""
    score = analysis.moves[cell].score
    if score == 0 and analysis.value.score == 0:
        return "is the only move that draws" if analysis.best == (cell,) else "holds the draw"
    if score == -1:
        return _loses(analysis, cell)
    return {1: "wins", 0: "draws", None: "is not yet proven"}[score]


def _loses(analysis: Analysis, cell: Cell) -> str:
    """How a losing move stands among the others."""
    rules = analysis.position.rules
    best = analysis.best
    if analysis.value.score == 1:
        return f"throws away the win at {rules.name(analysis.ranked[0])}, and loses"
    if analysis.value.score != -1 or len(analysis.moves) == 1:
        return "loses"
    if not best:
        return "loses, like every move"
    if len(best) == len(analysis.moves):
        return "loses, like every move, and none lasts longer"
    if cell in best:
        return "lasts longest, but every move loses"
    return f"loses, like every move; {rules.name(best[0])} lasts longest"


def _losing(analysis: Analysis, cell: Cell, reason: Reason) -> str:
    after = reason.line.positions[1]
    rules = after.rules
    me = after.turn.other
    them = after.turn
    attack = Game(after, reason.line.moves[1:])
    if analysis.value.score != 0:
        return f"{_loses(analysis, cell)}. {them} can then {_attack(attack)}"
    if threats(after, me) == attack.moves and not attack.position.finished:
        return f"forces {them} to {rules.name(attack.moves[0])}, which gives {them} {_fork(attack)}"
    return f"lets {them} {_attack(attack)}"


def _winning(reason: Reason) -> str:
    line = reason.line
    name = reason.line.start.rules.name
    me = line.start.turn
    them = line.start.turn.other
    blocks = f"blocks {them} and " if line.moves[0] in threats(line.start, them) else ""
    if len(line.moves) == 1:
        return f"{blocks}makes {_fork(line)}; {them} can stop only one"
    reply = name(line.moves[1])
    rest = Game(line.positions[2], line.moves[2:])
    if threats(line.positions[1], me):
        if len(rest.moves) == 1:
            fork = name(rest.moves[0])
            return f"{blocks}forces {them} to {reply}; then {fork} makes two threats at once"
        return f"{blocks}forces {them} to {reply}; then {me} can {_attack(rest)}"
    if len(reason.cells) == 1:
        aim = f"threatens a fork at {name(reason.cells[0])}"
    elif reason.cells:
        aim = f"prepares a run of threats from {name(reason.cells[0])}"
    elif count := len(open_lines_through(line.start, me, line.moves[0])):
        aim = f"builds on {spelled(count, 'open line')}"
    else:
        aim = "wins"
    return f"{blocks}{aim}. {them} lasts longest with {reply}, but {me} can {_attack(rest)}"


def _attack(line: Game) -> str:
    """What the side that begins a winning line does, as in "fork at b2, with threats at..."."""
    rules = line.start.rules
    attacker = line.start.turn
    *first, last = line.moves[::2]
    if line.position.finished:
        return f"complete a line at {rules.name(last)}"
    fork = f"fork at {rules.name(last)}"
    if not first:
        return f"{fork}, with threats at {cells_words(rules, threats(line.position, attacker))}"
    cells = cells_words(rules, first, most=len(first))
    if not is_a_run_of_threats(line):
        return f"build up with {cells}, then {fork}"
    if len(first) > 1:
        return f"make threats with {cells}, then {fork}"
    return f"play {cells}, force {attacker.other} to {rules.name(line.moves[1])}, then {fork}"


def _fork(line: Game) -> str:
    made = threats(line.position, line.position.turn.other)
    return f"{spelled(len(made), 'threat')}, at {cells_words(line.start.rules, made)}"


def _quiet(analysis: Analysis, cell: Cell, reason: Reason) -> str:
    position = analysis.position
    them = analysis.position.turn.other
    blocked = len(open_lines_through(position, them, cell))
    deeds = [f"blocks {spelled(blocked, 'line')} that {them} could use"] if blocked else []
    if reason.lines:
        deeds.append(f"builds on {spelled(len(reason.lines), 'open line')}")
    effect = " and ".join(deeds) or "lies on no line that either side can complete"
    losing = sum(value.score == -1 for value in analysis.moves.values())
    if analysis.moves[cell].score != 0 or analysis.value.score != 0:
        return f"It {effect}"
    if losing:
        return f"It {effect}; {losing} of the {len(analysis.moves)} moves lose"
    return f"No move loses here. It {effect}"


def _safe(analysis: Analysis, cell: Cell, reason: Reason) -> str:
    """What a misère move costs: a safe cell now, or a mark in lines that could be completed."""
    position = analysis.position
    me = position.turn
    counts = _safe_cells(reason.line)
    if reason.cells:
        return f"{counts}{me} must now stay off {cells_words(position.rules, reason.cells)}"
    if not reason.lines:
        return f"{counts}It costs nothing: it lies on no line that {me} could complete"
    risks = {move: len(open_lines_through(position, me, move)) for move in analysis.moves}
    lies = f"{counts}It lies on {spelled(risks[cell], 'line')} that {me} could complete"
    lightest = min(risks, key=risks.__getitem__)
    if risks[lightest] == risks[cell]:
        return f"{lies}, and no cell lies on fewer"
    if analysis.moves[lightest].rank < analysis.moves[cell].rank:
        return lies
    return f"{lies}; {position.rules.name(lightest)} lies on {spelled(risks[lightest])}"


def _running_out(reason: Reason) -> str:
    """How a misère game ends: the loser's last safe moves, and then the line."""
    line = reason.line
    loser = line.position.turn.other
    end = f"must complete {_board_line(reason)}"
    last_safe = line.moves[-3:0:-2][::-1]
    if not last_safe and loser is not line.start.turn:
        return f"{loser} has no safe cell left, and {end}"
    if not last_safe:
        reply = line.start.rules.name(line.moves[1])
        return f"After {loser.other} plays {reply}, {loser} has no safe cell left, and {end}"
    cells = cells_words(line.start.rules, last_safe)
    stalls = f"{loser} can stall with {cells}, but runs out of safe cells"
    return f"{_safe_cells(line)}{stalls} and {end}"


def _safe_cells(line: Game) -> str:
    """A sentence that counts each side's safe cells, or nothing while every cell is safe."""
    after = line.positions[1]
    me = line.start.turn
    mine, theirs = (safe_cells(after, player) for player in (me, me.other))
    if mine == theirs == after.empty.bit_count():
        return ""
    return f"{me} has {counted(mine, 'safe cell')} and {me.other} has {theirs}. "


def _board_line(reason: Reason) -> str:
    return line_words(reason.line.start.rules, cells_of(reason.lines[0]))
