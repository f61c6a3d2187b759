"""Plays every game that a person can play against a program, from one set-up."""

import time
from collections.abc import Callable
from typing import NamedTuple

from ttt_tui.checker.played.conversation import Conversation, Step, Steps, can_fork, prompt_words
from ttt_tui.checker.played.questions import Setup
from ttt_tui.checker.process import MOST_OVERRUNS, OVERRUNS, SECONDS_LATER, Reply
from ttt_tui.engine.faults import Answer, Fault, FaultKind
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.cells import Cell, cells_of
from ttt_tui.game.game import Game
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC

_MOST_PAUSES = 2
"""So many prompts, such as "Press Enter", may come between two of the person's moves."""

_Marks = tuple[int, int]
"""The person's cells and the program's, as masks."""


class LostTrackError(Exception):
    """The board or the dialogue went in a way that is not understood."""


class NoOpponentError(Exception):
    """Two people play in this set-up."""


class _EnoughError(Exception):
    """The rest of the games are not played."""


class Turn(NamedTuple):
    """What the program did in one position, and the steps up to that."""

    answer: Answer
    steps: Steps


class Series:
    """Whoever begins is X here, whatever mark the program gives them."""

    def __init__(self, conversation: Conversation, setup: Setup) -> None:
        self.setup = setup
        self.person = Player.O if setup.program_begins else Player.X
        self.turns: dict[Position, Turn] = {}
        """Where it has answered one position in several ways, this has the worst."""
        self.losses: list[tuple[Game, Steps]] = []
        self.errors = 0
        self.games = 0
        self.is_whole = False
        self.used_random = False
        self._conversation = conversation
        self._overruns = 0
        self._takes_a_move = {str(setup.prompt["place"]): True}
        self._on_turn: Callable[[Position, Answer], object] = lambda *_: None
        self._is_enough: Callable[[], bool] = lambda: False

    def play(
        self, on_turn: Callable[[Position, Answer], object], most_errors: float, deadline: float
    ) -> None:
        """It stops early at so many errors, or at the deadline."""
        self._on_turn = on_turn
        self._is_enough = lambda: self.errors >= most_errors or time.monotonic() > deadline
        game = Game()
        for cell in set(range(9)) - self.setup.board.keys.keys():
            self._note(game.position, cell, self.setup.steps)
            game = game.play(cell)
        try:
            self._play_on(game, self.setup.steps)
        except _EnoughError:
            return
        self.is_whole = True

    def _play_on(self, game: Game, steps: Steps) -> None:
        """The program waits for the person's move. Try each."""
        for cell in game.position.moves:
            if self._is_enough() or self._overruns == MOST_OVERRUNS:
                raise _EnoughError
            after = game.play(cell)
            if after.position in self.turns and not can_fork():
                continue  # To replay takes long, so each position is only reached in one way.
            keys = self.setup.board.keys[cell]
            self._hear_its_turn(after, (*steps, Step(keys, self.setup.board.paths)))

    def _hear_its_turn(self, game: Game, steps: Steps, pauses: int = 0) -> None:
        """The last step has made the game's last move, or has answered a pause after that."""
        asked = game.position
        reply = self._reach(steps, asked)
        if asked.winner:
            self.losses.append((game, steps))
        if "fault" in reply:
            self.games += 1
            self._note(asked, self._conversation.fault_of(reply), steps)
        elif asked.finished:
            self.games += 1
        elif (cell := self._its_move(asked, reply, steps)) is not None:
            self._note(asked, cell, steps)
            self._go_on(game.play(cell), steps, reply)
        elif (
            "prompt" in reply
            and pauses < _MOST_PAUSES
            and not self._wants_a_move(asked, steps, reply)
        ):
            self._hear_its_turn(game, (*steps, Step(("",), self.setup.board.paths)), pauses + 1)
        else:
            self._explain_the_lack_of_a_move(asked, reply, steps)

    def _go_on(self, game: Game, steps: Steps, reply: Reply) -> None:
        position = game.position
        for _ in range(0 if position.finished else _MOST_PAUSES + 1):
            if "prompt" not in reply:
                break
            if self._wants_a_move(position, steps, reply):
                self._play_on(game, steps)
                return
            steps = (*steps, Step(("",), self.setup.board.paths))
            reply = self._reach(steps, position)
        if not position.finished and not position.dead:  # A program may call a tie early.
            raise self._lost(position, reply)
        self.games += 1

    def _reach(self, steps: Steps, position: Position) -> Reply:
        reply = self._conversation.reach(steps, self._conversation.seconds_for(position))
        self.used_random |= bool(reply.get("is_random"))
        return reply

    def _its_move(self, asked: Position, reply: Reply, steps: Steps) -> Cell | None:
        """A move that ends the game may show nowhere but in a variable that is soon gone."""
        moves = self._moves_among(asked, self._boards(asked, reply))
        if not moves and not self._takes_a_move.get(str(reply.get("place"))) and self.turns:
            closer = steps[-1]._replace(paths=None, watch="returns")
            reply = self._reach((*steps[:-1], closer), asked)
            boards = {
                self.setup.board.read(b) for seen in reply["sightings"].values() for b in seen
            }
            moves = {c for c in self._moves_among(asked, boards) if asked.play(c).finished}
            moves = {min(moves)} if moves else moves  # Each of them keeps the score.
        return moves.pop() if len(moves) == 1 else None

    def _moves_among(self, asked: Position, boards: set[_Marks]) -> set[Cell]:
        return {cell for cell in asked.moves if self._marks(asked.play(cell)) in boards}

    def _boards(self, asked: Position, reply: Reply) -> set[_Marks]:
        """What each variable last held, before it was cleared for another game."""
        least = 9 - len(asked.moves)
        found = set()
        for sightings in reply["sightings"].values():
            boards = map(self.setup.board.read, sightings)
            found |= set([each for each in boards if sum(map(int.bit_count, each)) >= least][-1:])
        return found

    def _marks(self, position: Position) -> _Marks:
        return position.marks(self.person), position.marks(self.person.other)

    def _wants_a_move(self, position: Position, steps: Steps, reply: Reply) -> bool:
        """Whether a mark lands if a free cell is typed at this prompt."""
        place = str(reply["place"])
        if place not in self._takes_a_move:
            board = self.setup.board
            cell = position.moves[0]
            step = Step(board.keys[cell], board.paths, "mark")
            seen = self._conversation.reach((*steps, step), SECONDS_LATER)["sightings"].values()
            first_changes = (sightings[1] for sightings in seen if sightings[1:])
            self._takes_a_move[place] = any(
                self._has_gained(position, c, cell) for c in first_changes
            )
        return self._takes_a_move[place]

    def _has_gained(self, position: Position, cells: list[object], cell: Cell) -> bool:
        """Whether a board is the position with one more mark there. A search makes more."""
        person, program = self.setup.board.read(cells)
        return person | program == position.x | position.o | 1 << cell

    def _explain_the_lack_of_a_move(self, asked: Position, reply: Reply, steps: Steps) -> None:
        """A lack of a move is sure only where it goes on to ask for the person's next."""
        boards = self._boards(asked, reply)
        person, program = self._marks(asked)
        is_asking = "prompt" in reply and self._takes_a_move.get(str(reply["place"]))
        has_answered = any(at.turn is not self.person and at != Position() for at in self.turns)
        if boards == {(person, program)} and is_asking and not has_answered:
            raise NoOpponentError
        if asked.dead and not is_asking:
            self.games += 1
            return
        taken = [c for c in cells_of(person) if (person ^ 1 << c, program | 1 << c) in boards]
        if taken:
            fault = Fault(FaultKind.TAKEN, f"it played {CLASSIC.name(taken[0])}, which is taken")
        elif not is_asking or len(boards - {(person, program)} or boards) != 1:
            raise self._lost(asked, reply)
        elif boards == {(person, program)}:
            fault = Fault(FaultKind.NO_MOVE, "it left the board as it was, and asked for your move")
        else:
            fault = Fault(
                FaultKind.NO_MOVE, "it changed the board by more than one mark of its own"
            )
        self.games += 1
        self._note(asked, fault, steps)

    def _note(self, position: Position, answer: Answer, steps: Steps) -> None:
        is_right = answer in right_moves().get(position, ())
        earlier = self.turns.get(position)
        if earlier is None or (not is_right and earlier.answer in right_moves().get(position, ())):
            self.turns[position] = Turn(answer, steps)
            self.errors += not is_right
            self._on_turn(position, answer)
        self._overruns += isinstance(answer, Fault) and answer.kind in OVERRUNS

    def _lost(self, position: Position, reply: Reply) -> LostTrackError:
        where = "at the prompt" if "prompt" in reply else "when it ended, after"
        return LostTrackError(f"{where} {prompt_words(reply)}, on the board {position}")
