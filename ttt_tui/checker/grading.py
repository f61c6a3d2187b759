"""The steps from a running engine, or from a console game, to its grade."""

from collections.abc import Iterator
from pathlib import Path

from ttt_tui.checker.asking import OnAnswer, Play, ask_everywhere, without_values
from ttt_tui.checker.blame import assign_blame, check_moves, missing, with_the_form
from ttt_tui.checker.diagnosis import diagnose
from ttt_tui.checker.findings import Finding, finding_of
from ttt_tui.checker.fitting import is_in_the_adapter, read
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.host.specification import FUNCTIONS, RIGHT_FUNCTIONS
from ttt_tui.checker.played.playing import Replay, play
from ttt_tui.checker.process import NotCheckedError
from ttt_tui.checker.recursion.calls import CallTree
from ttt_tui.checker.recursion.results import pair_words
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.checker.sources import definitions, unreachable_line
from ttt_tui.checker.tracing import find_first_wrong_call
from ttt_tui.engine.judgement import Judgement, positions_for
from ttt_tui.game import CLASSIC


def grade_an_engine(runner: EngineRunner, on_answer: OnAnswer) -> Grade:
    as_written = ask_everywhere(runner, on_answer)
    faults = as_written.judgement.faults.values()
    if faults:
        runner.require_what_its_cells_lacked()
    if (
        runner.adapter
        and faults
        and not as_written.judgement.wrong
        and all(map(is_in_the_adapter, faults))
    ):
        raise NotCheckedError(
            f"the adapter crashed in {len(faults):,} positions: {next(iter(faults))}"
        )
    file = runner.submission.file
    moves = without_values(as_written, runner.options.side)
    functions, suspect, own_play = assign_blame(runner, moves)
    traced = own_play if suspect == "minimax" else moves
    tree = find_first_wrong_call(runner, traced) if file else None
    finding = functions[suspect].finding if suspect else None
    if suspect == "minimax" and own_play.failed:
        finding = _finding_in(tree, own_play.judgement)
    elif tree and not _lies_within(tree, suspect):
        tree = None
    elif (
        tree and tree.finding and finding and not finding.words and tree.finding.function != suspect
    ):
        finding = tree.finding  # The fault is in a helper of that function.
    if suspect and not finding and file and not runner.adapter:
        for definition in definitions(read(file), suspect)[-1:]:
            finding = Finding("", suspect, file, definition.lineno, definition.lineno)
    marked = check_moves(moves, positions_for(runner.options.side))
    return Grade(
        runner.submission,
        as_written.judgement,
        runner.options,
        functions=functions,
        has_a_minimax=not runner.adapter,
        moves=with_the_form(marked, moves.with_values) if file else marked,
        suspect=suspect,
        finding=finding,
        wrong_moves=own_play.judgement.wrong,
        diagnosis=diagnose(own_play, pair_words if file else CLASSIC.name),
        first_wrong_call=tree and tree.first_wrong_call,
        notes=list(_notes(runner, has_failed=bool(as_written.failed))),
        printed=runner.loaded.get("printed", ""),
    )


def grade_a_game(game: Replay, on_answer: OnAnswer) -> Grade:
    played = play(game, on_answer)
    game.turns = played.turns
    answers = played.play.answers
    judgement = played.play.judgement
    moves = check_moves(played.play, list(answers))
    functions = {name: missing(name) for name in RIGHT_FUNCTIONS if game.options.cs50}
    tree = find_first_wrong_call(game, played.play)
    return Grade(
        game.submission,
        judgement,
        game.options,
        functions=functions | {"minimax": moves},
        has_a_minimax=False,
        moves=moves,
        suspect="minimax" if moves.wrong else next(iter(functions), None),
        finding=_finding_in(tree, judgement),
        wrong_moves=judgement.wrong,
        diagnosis=diagnose(Play({at: answers[at] for at in answers if at.moves}, judgement)),
        first_wrong_call=tree and tree.first_wrong_call,
        played=played,
        notes=played.notes,
    )


def notes_on_the_source(file: Path) -> Iterator[str]:
    """What keeps a student's code for one of the assignment's functions from being run."""
    module = read(file)
    for name in FUNCTIONS:
        found = definitions(module, name)
        if found[1:]:
            lines = f"lines {found[-2].lineno} and {found[-1].lineno}"
            yield f"{name} is defined twice, at {lines}. Only the second counts."
        if found and (line := unreachable_line(found[-1])):
            yield f"The code below line {line} can't be reached. Delete that line's raise."


def _finding_in(tree: CallTree | None, judgement: Judgement) -> Finding | None:
    """A fault that could not be recorded, such as an endless loop, still has its own line."""
    placed = (finding_of(fault) for fault in judgement.faults.values() if fault.line)
    return (tree and tree.finding) or next(placed, None)


def _lies_within(tree: CallTree, function: str | None) -> bool:
    """Whether the first wrong call was made by way of that function."""
    return any(call.function == function for call in (tree.first_wrong_call or tree.root).stack())


def _notes(runner: EngineRunner, has_failed: bool) -> Iterator[str]:
    if file := runner.submission.file:
        yield from notes_on_the_source(file)
    if skipped := runner.loaded.get("skipped"):
        lines = f"line{'s' if skipped[1:] else ''} {', '.join(map(str, skipped))}"
        yield (
            f"It starts a game when it is imported, so what begins at {lines} was left out. "
            'Put that part under: if __name__ == "__main__":'
        )
    for failure in runner.loaded.get("failed", ()):
        line = f"Line {failure['place'][1]}" if failure["place"] else "A line"
        yield f"{line} of the notebook's code was left out, after {failure['message']}."
    if runner.adapter and has_failed:
        yield (
            f"It was called by way of {runner.adapter.name}. "
            "An adapter that gives it the wrong marks would also make it fail."
        )
