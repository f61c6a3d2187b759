"""The analysis board: a place in a game's tree of variations, and what to say of it."""

from typing import NamedTuple

from ttt_tui.engine.ranking import ranked_moves
from ttt_tui.game import Cell, Game, GameTree, Moves, common_plies, move_number
from ttt_tui.play.findings import Findings
from ttt_tui.play.review import Turn
from ttt_tui.play.review_words import cost_words, judgement
from ttt_tui.play.status import prospect
from ttt_tui.text.spans import Line, Role, Span, accent, bad, faint, player_role, strong
from ttt_tui.text.words import counted, result_words


class Study(NamedTuple):
    """Immutable: each way of moving through the tree returns a new study."""

    tree: GameTree = GameTree()
    branch: Moves = ()
    """The main line or variation that a step forwards follows."""
    ply: int = 0

    @classmethod
    def at_the_end(cls, tree: GameTree) -> "Study":
        return cls(tree, tree.main.moves, len(tree.main.moves))

    @property
    def game(self) -> Game:
        """The moves that lead to the position on the board."""
        return self.whole_game.until(self.ply)

    @property
    def whole_game(self) -> Game:
        """The branch to its end, with the moves that come after the position on the board."""
        return Game(self.tree.main.start, self.branch)

    @property
    def on_the_main_line(self) -> bool:
        return len(self.main_line_moves) == self.ply

    @property
    def main_line_moves(self) -> Moves:
        """The moves up to where this branch leaves the main line."""
        return self.branch[: common_plies(self.game.moves, self.tree.main.moves)]

    def step(self, plies: int) -> "Study":
        return self._replace(ply=max(0, min(self.ply + plies, len(self.branch))))

    def go_to(self, moves: Moves) -> "Study":
        """Show the position after some legal moves. New ones become a variation."""
        tree = self.tree.including(moves)
        return Study(tree, tree.branch_through(moves) or moves, len(moves))

    def deciding_moves(self, findings: Findings) -> Moves | None:
        """The moves up to the choice that decided the game, once that is proven.

        The board then shows that choice, so a better move is tried for the side that erred.
        """
        decisive = findings.review(self.tree.main).decisive
        return self.tree.main.moves[: decisive.ply - 1] if decisive else None

    def next_turn(self, findings: Findings) -> Turn | None:
        """The move that the branch goes on with."""
        return next(iter(findings.review(self.whole_game).turns[self.ply :]), None)

    def last_turn(self, findings: Findings) -> Turn | None:
        """The move that led to the position on the board."""
        return findings.review(self.game).turns[-1] if self.ply else None

    def mistake(self, findings: Findings) -> Turn | None:
        """The mistake that comes next, or else the one that has just been made."""
        turns = (self.next_turn(findings), self.last_turn(findings))
        return next((turn for turn in turns if turn and turn.mistake), None)

    def before(self, turn: Turn) -> GameTree:
        """The tree with its main line ending just before a turn of this branch."""
        return self.tree.with_main(self.whole_game.until(turn.ply - 1))

    def cell_to_show(self, earlier: "Study", findings: Findings) -> Cell | None:
        """The next move after a step back or at a mistake, and otherwise the last move."""
        turn = self.next_turn(findings)
        if turn and (turn.mistake or self.game.play(turn.cell) == earlier.game):
            return turn.cell
        return self.game.last_move


def study_status(study: Study, findings: Findings) -> Line:
    """What the mistake at hand cost, or else what the last move was worth."""
    position = study.game.position
    turn = study.mistake(findings) or study.last_turn(findings)
    if turn is None:
        outlook = prospect(position, findings.analysis(position), None)
        return [strong(f"{position.turn} to move. "), Span(outlook)]
    player = turn.position.turn
    name = position.rules.name
    move = Span(f"{move_number(turn.ply)}. {player} {name(turn.cell)}", player_role(player))
    if turn.mistake:
        cost = bad(f" {cost_words(turn)}. ")
        if turn.position != position:
            return [move, cost, Span("Step back to see what was better.")]
        better = ranked_moves(turn.analysis)[0]
        moves = study.game.play(better).moves
        return [move, cost, Span(f"{name(better)} is better: try it.", Role.ACCENT, target=moves)]
    return [move, Span(f": {result_words(position) if position.finished else judgement(turn)}")]


def study_note(study: Study, findings: Findings) -> Span:
    """Where in the game the board is."""
    review = findings.review(study.tree.main)
    if not study.on_the_main_line:
        return accent("a variation")
    if review.decisive and review.decisive.ply == study.ply + 1:
        is_over = review.game.position.finished
        return accent("the deciding move" if is_over else "the last mistake")
    if not review.complete:
        positions = counted(len(review.turns), "position")
        return faint(f"{review.proven} of {positions} proven")
    is_faultless = review.turns and not review.decisive
    return faint("nobody made a mistake" if is_faultless else "the main line")
