"""The words for a first wrong call. A cause is put as a question, since it is only likely."""

import math
from collections.abc import Callable, Sequence

from ttt_tui.checker.calls import result_words
from ttt_tui.checker.recursion.comparison import Comparison
from ttt_tui.checker.recursion.helpers import Finding
from ttt_tui.checker.recursion.records import RecordedCall, move_between, true_score
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.cells import Cell

STOPS_EARLY = "Does it stop at some depth, or take the game to be over?"
_WINDOW = "Are the alpha and beta that it passes on right?"


def explain(call: RecordedCall, comparison: Comparison) -> str:
    """A sentence on what the call did, and a question if the numbers point to a cause."""
    finding = comparison.finding(call) or Finding(call.result, None, is_wrong=False)
    name = f"{call.function.name}()"
    gave = f"{name} gave {result_words(finding.returned)}"
    should = f"{gave}, but should give {result_words(finding.right)}."
    if comparison.is_a_helper(call):
        if call.board_returned and call.board_after != call.board:
            return f"{name} changed the board that it was given. Does it copy each row first?"
        return f"{should} {_state(call)}" if call.position.finished else should
    if call.position.finished:
        return f"{should} {_state(call)} {_after_the_end(call, comparison)}".rstrip()
    if strays := comparison.strays(call):
        board = f"on a board that no move by {call.position.turn} leads to"
        question = "Does it play the right mark, and take each move back?"
        return f"{name} called {strays[0].function.name}() {board}. {question}"
    if misdirected := comparison.misdirected(call):
        other = misdirected[0].function.name
        mover = misdirected[0].position.turn
        words = (
            f"{name} had {other}() search for {mover.other}, on a board where {mover} is to move"
        )
        return f"{words}. Does it hand the turn to the other player?"
    if not finding.is_wrong:
        return f"{name} left its board changed. Does it take its move back on every way out?"
    if isinstance(finding.right, tuple):
        return _wrong_move(call, comparison, should)
    if comparison.conventions.value(call) is None:
        return f"{should} Does every way out of it return a value?"
    return _wrong_value(call, comparison, gave, should)


def _state(call: RecordedCall) -> str:
    winner = call.position.winner
    return f"{winner} has won there." if winner else "The game is a tie there."


def _after_the_end(call: RecordedCall, comparison: Comparison) -> str:
    has_searched = any(
        step.position != call.position for step in comparison.conventions.steps(call)
    )
    if has_searched or math.isinf(comparison.conventions.value(call) or 0):
        return "Does it see that the game is over?"
    return ""


def _wrong_value(call: RecordedCall, comparison: Comparison, gave: str, should: str) -> str:
    conventions = comparison.conventions
    value = conventions.value(call) or 0
    values = _values(call, comparison)
    untried = _untried_best_move(call, comparison)
    if not values:
        if any(
            step.position == call.position
            for step in conventions.steps(call)
            if comparison.is_a_search(step)
        ):
            return f"{should} Does it pass on the value that it got?"
        if _is_remembered(call, comparison):
            question = (
                "Does it take from a table what belongs to another board, or is only a bound?"
            )
            return f"{should} It tried no move. {question}"
        if untried is None:
            return should
        question = "Does its loop skip a move?" if math.isinf(value) else STOPS_EARLY
        return f"{should} It tried no move. {question}"

    choose = max if conventions.maximises(call) else min
    best = "highest" if choose is max else "lowest"
    has_the_best = conventions.outcome(choose(values)) == conventions.view(call).sign(call) * (
        true_score(call.position) or 0
    )
    if len(values) == 1:
        but = f"{gave}, but its one move is worth {result_words(values[0])}."
    else:
        but = f"{gave}, but the {best} of {_listed(values)} is {result_words(choose(values))}."
    if not has_the_best and untried is None:
        but = should
    if value not in values:
        if (
            value
            and -value in values
            and _always(call, comparison, lambda v: -min(v) if choose is max else -max(v))
        ):
            return f"{but} Is a minus sign missing, or one too many?"
        if _always(call, comparison, lambda values: choose([value, *values])):
            return f"{but} What does its value start at?"
        if _always(call, comparison, lambda _: value):
            return f"{but} Does it keep its starting value, by comparing the wrong way?"
    if not has_the_best:
        if untried is not None:
            return f"{should} {_never_tried(call, comparison, untried)}"
        if conventions.windows.get(call.function):
            return f"{should} Its best move gave only a bound. {_WINDOW}"
        return should
    if _always(call, comparison, min if choose is max else max):
        taken, needed = ("min", "max") if choose is max else ("max", "min")
        return f"{but} Does it take the {taken} where it needs the {needed}?"
    if _always(call, comparison, lambda values: values[-1]):
        return f"{but} Does it keep the last value, and not the best?"
    return but


def _wrong_move(call: RecordedCall, comparison: Comparison, should: str) -> str:
    conventions = comparison.conventions
    steps = conventions.successors(call)
    if any(conventions.gives_a_move(each) for each in comparison.sources(call)):
        return f"{should} It was given a right move. Does it pass that on unchanged?"
    if not steps:
        return f"{should} It chose without a search."
    if (untried := _untried_best_move(call, comparison)) is not None:
        return f"{should} {_never_tried(call, comparison, untried)}"
    worth = {move_between(call.position, step.position): conventions.value(step) for step in steps}
    chosen = conventions.move(call)
    if call.result is None:
        question = "What does its best value start at, and does it compare the right way?"
        return f"{should} It kept none of the moves that it tried. {question}"
    if chosen is None or chosen not in worth:
        return should
    better = next((cell for cell in worth if cell in right_moves()[call.position]), None)
    if better is None:
        return should
    values = f"{result_words(worth[chosen])} for {divmod(chosen, 3)}"
    values += f" and {result_words(worth[better])} for {divmod(better, 3)}"
    if conventions.outcome(worth[chosen] or 0) == conventions.outcome(worth[better] or 0):
        is_later = list(worth).index(chosen) > list(worth).index(better)
        cause = "Should an equal value replace the best move?" if is_later else _WINDOW
        question = f"One of them is only a bound. {cause}"
    elif chosen == list(worth)[-1] and _always_chooses(call, comparison, -1):
        question = "Does it keep the last move, and not the best?"
    elif chosen == next(iter(worth)) and _always_chooses(call, comparison, 0):
        question = "Does it ever replace its first move with a better one?"
    else:
        question = f"Does it compare them the right way for {call.position.turn}?"
    return f"{should} Its calls gave {values}. {question}"


def _values(call: RecordedCall, comparison: Comparison) -> list[float]:
    """What each move that it tried is worth, in its own view."""
    conventions = comparison.conventions
    sign = conventions.view(call).sign(call)
    values = []
    for step in conventions.successors(call):
        value = conventions.value(step) or 0
        is_alike = conventions.view(step).sign(step) == sign
        values.append(value if is_alike else conventions.opposite(value))
    return values


def _alike(call: RecordedCall, comparison: Comparison) -> list[RecordedCall]:
    """The sampled calls of the same function, for the same player."""
    calls = comparison.conventions.calls[call.function]
    return [each for each in calls if each.position.turn is call.position.turn]


def _always(
    call: RecordedCall, comparison: Comparison, rule: Callable[[list[float]], float]
) -> bool:
    """Whether the function gets its value by that rule wherever its moves differ."""
    conventions = comparison.conventions
    whole = [
        (conventions.value(each), values)
        for each in _alike(call, comparison)
        if len(values := _values(each, comparison)) == len(each.position.moves) > 0
    ]
    return all(value == rule(values) for value, values in whole)


def _always_chooses(call: RecordedCall, comparison: Comparison, index: int) -> bool:
    conventions = comparison.conventions
    return all(
        conventions.move(each) == move_between(each.position, steps[index].position)
        for each in _alike(call, comparison)
        if conventions.gives_a_move(each) and (steps := conventions.successors(each))
    )


def _tried(call: RecordedCall, comparison: Comparison) -> set[Cell | None]:
    calls = list(comparison.sources(call))
    boards = [*(each.position for each in calls), *(each.board_returned for each in calls)]
    return {move_between(call.position, board) for board in boards if board} - {None}


def _untried_best_move(call: RecordedCall, comparison: Comparison) -> Cell | None:
    """A right move, if it tried none of them."""
    right = right_moves()[call.position]
    return None if right & _tried(call, comparison) else min(right)


def _never_tried(call: RecordedCall, comparison: Comparison, cell: Cell) -> str:
    searching = [each for each in _alike(call, comparison) if len(each.position.moves) > 1]
    if comparison.conventions.windows.get(call.function):
        question = "Does it cut too soon, or leave its loop in another way?"
    elif all(len(comparison.conventions.successors(each)) <= 1 for each in searching):
        question = "Does it return inside its loop?"
    else:
        question = "Does its loop skip a move, or end too soon?"
    return f"It never tried {divmod(cell, 3)}. {question}"


def _is_remembered(call: RecordedCall, comparison: Comparison) -> bool:
    """Whether the function does search on other boards at least as deep as this one."""
    conventions = comparison.conventions
    has_asked_the_rules = any(
        comparison.is_a_helper(c) and not c.board_returned for c in call.calls
    )
    return not has_asked_the_rules and any(
        each.depth >= call.depth and conventions.successors(each)
        for each in conventions.calls[call.function]
    )


def _listed(values: Sequence[float]) -> str:
    *others, last = map(result_words, values)
    return f"{', '.join(others)} and {last}"
