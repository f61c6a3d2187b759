"""A game with its variations."""

from typing import NamedTuple

from ttt_tui.game.game import Game, Moves


class GameTree(NamedTuple):
    """An immutable tree of moves: a main line, and the variations that leave it or go on from it.

    A variation lists all of its moves from the start. None is the beginning of another.
    """

    main: Game = Game()
    variations: tuple[Moves, ...] = ()

    def branch_through(self, moves: Moves) -> Moves | None:
        """The main line, or else the first variation, that begins with these moves."""
        branches = (self.main.moves, *self.variations)
        return next((branch for branch in branches if _begins_with(branch, moves)), None)

    def including(self, *branches: Moves) -> "GameTree":
        """The tree with more variations. One that continues an earlier one takes its place."""
        tree = self
        for branch in branches:
            if tree.branch_through(branch) is None:
                kept = [branch if _begins_with(branch, old) else old for old in tree.variations]
                tree = GameTree(self.main, tuple(kept) if branch in kept else (*kept, branch))
        return tree

    def with_main(self, game: Game) -> "GameTree":
        """The tree with another main line. The old one is kept as a variation."""
        return GameTree(game).including(*self.variations, self.main.moves)

    def shared_plies(self, index: int) -> int:
        """How many moves a variation has in common with the main line or an earlier variation."""
        earlier = (self.main.moves, *self.variations[:index])
        return max(common_plies(self.variations[index], branch) for branch in earlier)


def common_plies(one: Moves, other: Moves) -> int:
    """How many moves two branches share before they part."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((ply for ply, (a, b) in pairs if a != b), min(len(one), len(other)))


def _begins_with(branch: Moves, moves: Moves) -> bool:
    return branch[: len(moves)] == moves
