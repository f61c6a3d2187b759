"""The one place that turns a reason into a sentence."""

from ttt_tui.engine.reasons import Kind, Reason, explain
from ttt_tui.engine.value import Value
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Position
from ttt_tui.game.threats import threats
from ttt_tui.text.words import NUMBERS, cells_words, line_words, value_words


def why(position: Position, cell: Cell, value: Value) -> str:
    """One short sentence on a move."""
    return reason_words(position, cell, value, explain(position, cell, value))


def reason_words(position: Position, cell: Cell, value: Value, reason: Reason) -> str:
    return f"{position.rules.name(cell)} {_predicate(position, cell, value, reason)}."


def _predicate(position: Position, cell: Cell, value: Value, reason: Reason) -> str:
    rules, me, them = position.rules, position.turn, position.turn.other
    line = line_words(rules, reason.cells)
    every, either = (
        cells_words(rules, reason.cells, word) if reason.cells else "" for word in ("and", "or")
    )
    reply, fork = ("" if c is None else rules.name(c) for c in (reason.reply, reason.fork))
    blocks = not rules.misere and cell in threats(position, them)
    blocks_and, blocks_but = (f"blocks {them} {word} " if blocks else "" for word in ("and", "but"))
    several = f"{_number(len(reason.cells))} threats"

    match reason.kind:
        case Kind.COMPLETES:
            return f"completes {line} and {'loses' if rules.misere else 'wins'}"
        case Kind.SLOW_WIN:
            return f"still wins, but {either} would win at once"
        case Kind.MISSES_WIN if reply:
            return f"misses the win at {either}, and leaves {reply} open for {them}"
        case Kind.MISSES_WIN:
            cost = "can only draw" if value.score == 0 else f"lets {them} force a win"
            return f"misses the win at {either}, and {cost}"
        case Kind.LEAVES_OPEN if blocks:
            return f"blocks one threat, but {them} completes a line at {either}"
        case Kind.LEAVES_OPEN:
            return f"leaves {every} open, where {them} completes a line"
        case Kind.BLOCKS:
            return f"blocks {them}, who was about to complete {line}"
        case Kind.FORKS:
            return f"{blocks_and}makes {several}, at {every}; {them} can stop only one"
        case Kind.FORCES_THEN_FORKS:
            return f"{blocks_and}forces {them} to {reply}; then {fork} makes two threats at once"
        case Kind.FORCES_INTO_FORK:
            return f"forces {them} to {reply}, which gives {them} {several}, at {every}"
        case Kind.FORCES_IN_TIME:
            return f"forces {them} to {reply}, so {them} has no time to fork at {either}"
        case Kind.FORCES if value.score == 1:
            return f"{blocks_and}forces {them} to {reply}, and {value_words(value)} from there"
        case Kind.FORCES if every:
            return f"forces {them} to {reply}, which threatens {every} and starts a winning attack"
        case Kind.FORCES if value.score == -1:
            return f"forces {them} to {reply}, but that lets {them} force a win"
        case Kind.FORCES:
            return f"threatens to win at {reply}, so {them} must block there"
        case Kind.ALLOWS_FORK:
            return f"{blocks_but}lets {them} fork at {fork}, with threats at {every}"
        case Kind.ALLOWS_ATTACK:
            return (
                f"{blocks_but}lets {them} play {reply}, force {me} to {every}, then fork at {fork}"
            )
        case Kind.ALLOWS_WIN:
            start = f" with {reply}" if reply else ""
            if rules.misere:
                return f"lets {them} win{start}: {me} will run out of safe cells"
            return f"{blocks_but}lets {them} force a win{start}"
        case Kind.PREPARES_FORKS:
            return f"{blocks_and}prepares a fork at {either}, and {them} has no good answer"
        case Kind.STOPS_FORK if cell in reason.cells:
            return f"takes a cell where {them} would have made two threats at once"
        case Kind.STOPS_FORK:
            return f"stops {them} from making two threats at once with {either}"
        case Kind.SETS_TRAP:
            return f"sets a trap: {them} loses with any answer but {either}"
        case Kind.WINS if rules.misere:
            return f"wins: whatever {them} plays, {them} runs out of safe cells"
        case Kind.WINS:
            return f"{blocks_and}builds an attack that {value_words(value)}, whatever {them} plays"
        case Kind.DEAD if position.empty.bit_count() == 1:
            return "fills the board with no line, for a tie"
        case Kind.DEAD:
            return "leaves no line that either side can still complete"
        case Kind.QUIET:
            quiet = "holds the draw" if value.score == 0 else "makes no threat"
            if not reason.lines:
                return f"{quiet}, but {them} has blocked every line through it"
            lines = f"{_number(reason.lines)} open line{'' if reason.lines == 1 else 's'}"
            return f"{quiet}, and gives {me} {lines} to build on"
        case Kind.CORNERS_THEM:
            return f"leaves {them} only {either}, where {them} must complete a line"
        case Kind.SAFE if every:
            return f"completes no line; from now on {me} must stay off {every}"
        case Kind.SAFE:
            return f"completes no line, and leaves every empty cell safe for {me}"


def _number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)
