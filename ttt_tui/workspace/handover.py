"""What one tab hands to the next: the game for Analyze, and the position for Learn."""

from typing import TYPE_CHECKING

from ttt_tui.game import Game, Position
from ttt_tui.play.analysis_board import Subject
from ttt_tui.play.match import Match

if TYPE_CHECKING:
    from ttt_tui.workspace.workspace import Workspace


def subject_on_show(workspace: "Workspace") -> Subject | None:
    """It raises `RefusedError` to warn that this would give a puzzle away."""
    solving = workspace.puzzles.solving
    match workspace.tab:
        case "play":
            return Subject(workspace.game.match)
        case "games" if marked := workspace.saved_games.marked:
            return Subject(marked)
        case "puzzles" if solving and (attempt := solving.attempt):
            solving.ask_to_see_scores()
            moves = attempt.game.moves[: (attempt.wrong_ply or 1) - 1]
            return Subject(Match.to_study(attempt.game), moves)
        case "search" if position := workspace.explorer.chosen_position():
            return Subject(Match.to_study(Game(position)), ())
        case "approximations":
            game = workspace.inspection.game
            return Subject(Match.to_study(game), game.moves)
    return None


def position_for_learn(workspace: "Workspace") -> Position | None:
    """Learn gets a puzzle only once it can give nothing away, so a look there is free."""
    solving = workspace.puzzles.solving
    if workspace.tab in ("play", "analyze"):
        position = workspace.findings.review(workspace.game_on_show).position_to_study
        return None if position == position.cleared else position
    if workspace.tab == "puzzles" and solving and solving.attempt and not solving.counts:
        return solving.attempt.puzzle.position
    return None
