"""The one place that turns a reason into words."""

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.evidence import find_evidence
from ttt_tui.engine.reasons import Reason, ReasonKind, explain, is_a_run_of_threats
from ttt_tui.engine.solver import Solver, Stop, never
from ttt_tui.game import Cell, Game, Position, cells_of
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
    """Some reasons make one sentence with the move. The others follow its verdict."""
    rules = analysis.position.rules
    them = analysis.position.turn.other
    either = cells_words(rules, reason.cells, "or") if reason.cells else ""
    verdict = _verdict(analysis, cell, reason)
    match reason.kind:
        case ReasonKind.COMPLETES:
            result = f", so it {verdict}" if rules.misere else " and wins"
            return f"completes {_board_line(reason)}{result}"
        case ReasonKind.SLOW_WIN:
            return f"still wins, but {either} would win at once"
        case ReasonKind.ONLY_DRAWS:
            winning = value_words(analysis.moves[reason.cells[0]])
            return f"throws away the win, and only draws: {either} {winning}"
        case ReasonKind.WINS if not rules.misere:
            return _winning(reason.line)
        case ReasonKind.LOSES if not rules.misere and analysis.value.score == 0:
            return _losing(reason.line)
        case ReasonKind.BLOCKS:
            though = f"{verdict}, though it " if analysis.moves[cell].score == -1 else ""
            return f"{though}blocks {them}, who was about to complete {_board_line(reason)}"
        case ReasonKind.FORCES if either:
            reply = rules.name(reason.line.moves[1])
            return f"forces {them} to {reply}, so {them} has no time to fork at {either}"
        case ReasonKind.SETS_TRAP:
            return f"sets a trap: {them} loses with any answer but {either}"
        case ReasonKind.DEAD:
            return "draws, since neither side can then complete a line"
    return f"{verdict}. {_explanation(analysis.position, cell, reason)}"


def _explanation(position: Position, cell: Cell, reason: Reason) -> str:
    """The sentence that follows a verdict."""
    me = position.turn
    them = me.other
    match reason.kind:
        case ReasonKind.WINS | ReasonKind.LOSES if position.rules.misere:
            loser = reason.line.position.turn.other
            end = f"{loser} runs out of safe cells and must complete {_board_line(reason)}"
            return _safe_cells(position, cell) + end
        case ReasonKind.LOSES:
            return f"{them} can then {_attack(_rest(reason.line))}"
        case ReasonKind.FORCES:
            reply = position.rules.name(reason.line.moves[1])
            return f"It threatens to win at {reply}, so {them} must block there"
        case ReasonKind.MEETS_DANGER:
            return f"Left alone, {them} would {_attack(reason.line)}"
        case ReasonKind.HALF_TURN:
            return f"{me} can copy each move across the centre: {them} would complete a line first"
        case ReasonKind.SAFE if reason.cells:
            unsafe = cells_words(position.rules, reason.cells)
            return f"{_safe_cells(position, cell)}{me} must now stay off {unsafe}"
        case ReasonKind.SAFE:
            return f"It lies on {spelled(len(reason.lines), 'line')} that {me} could complete"
    blocked = len(open_lines_through(position, them, cell))
    deeds = [f"blocks {spelled(blocked, 'line')} that {them} could use"] if blocked else []
    if reason.lines:
        deeds.append(f"builds on {spelled(len(reason.lines), 'open line')}")
    return f"It {' and '.join(deeds) or 'lies on no line that either side can complete'}"


def _safe_cells(position: Position, cell: Cell) -> str:
    """A sentence that counts each side's safe cells after a move, unless every cell is safe."""
    after = position.play(cell)
    mine, theirs = (safe_cells(after, player) for player in (position.turn, after.turn))
    if mine == theirs == len(after.moves):
        return ""
    return f"{position.turn} has {counted(mine, 'safe cell')} and {after.turn} has {theirs}. "


def _verdict(analysis: Analysis, cell: Cell, reason: Reason) -> str:
    """How a move stands among the others. The board may show a loss before it is proven."""
    score = -1 if reason.kind is ReasonKind.LOSES else analysis.moves[cell].score
    name = analysis.position.rules.name
    best = analysis.best
    match score, analysis.value.score:
        case 0, 0:
            return "is the only move that draws" if best == (cell,) else "holds the draw"
        case -1, 1:
            return f"throws away the win at {name(analysis.ranked[0])}, and loses"
        case -1, -1 if best and cell not in best:
            return f"loses, like every move; {name(best[0])} lasts longest"
        case -1, -1 if len(analysis.moves) > 1:
            return (
                "lasts longest, but every move loses"
                if best == (cell,)
                else "loses, like every move"
            )
        case None, _ if reason.kind is ReasonKind.HALF_TURN:
            return "can't lose"
    return {1: "wins", 0: "draws", -1: "loses", None: "is not yet proven"}[score]


def _losing(line: Game) -> str:
    """For a move that loses where another would draw."""
    attack = _rest(line)
    them = attack.start.turn
    if threats(attack.start, them.other) == attack.moves and not attack.position.finished:
        reply = line.start.rules.name(attack.moves[0])
        return f"forces {them} to {reply}, which gives {them} {_fork(attack)}"
    return f"lets {them} {_attack(attack)}"


def _winning(line: Game) -> str:
    name = line.start.rules.name
    me = line.start.turn
    them = me.other
    if len(line.moves) == 1:
        return f"makes {_fork(line)}; {them} can stop only one"
    reply = name(line.moves[1])
    attack = _rest(_rest(line))
    if not threats(line.positions[1], me):
        return f"wins. {them} lasts longest with {reply}, but {me} can {_attack(attack)}"
    if len(attack.moves) == 1:
        return f"forces {them} to {reply}; then {name(attack.moves[0])} makes two threats at once"
    return f"forces {them} to {reply}; then {me} can {_attack(attack)}"


def _rest(line: Game) -> Game:
    """A line without its first move."""
    return Game(line.positions[1], line.moves[1:])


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
    if len(first) > 1 or not is_a_run_of_threats(line):
        return f"build up with {cells}, then {fork}"
    return f"play {cells}, force {attacker.other} to {rules.name(line.moves[1])}, then {fork}"


def _fork(line: Game) -> str:
    made = threats(line.position, line.position.turn.other)
    return f"{spelled(len(made), 'threat')}, at {cells_words(line.start.rules, made)}"


def _board_line(reason: Reason) -> str:
    return line_words(reason.line.start.rules, cells_of(reason.lines[0]))
