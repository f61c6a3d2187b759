"""Plays every game that a person can play against a program, from one set-up."""

import time
from typing import NamedTuple

from ttt_tui.checker.asking import OnAnswer
from ttt_tui.checker.played.conversation import Conversation, Step, Steps, can_fork, prompt_words
from ttt_tui.checker.played.questions import Setup
from ttt_tui.checker.played.spellings import Answers
from ttt_tui.checker.process import MOST_OVERRUNS, OVERRUNS, SECONDS_LATER, Reply
from ttt_tui.engine.faults import Answer, Fault, FaultKind
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game import CLASSIC, Cell, Game, Mask, Position, cells_of

_MOST_PAUSES = 2
"""So many prompts, such as "Press Enter", may come between two of the person's moves."""


class LostTrackError(Exception):
    """The board or the dialogue went in a way that is not understood."""

    def __init__(self, position: Position, reply: Reply) -> None:
        where = "at the prompt" if "prompt" in reply else "when it ended, after"
        super().__init__(f"{where} {prompt_words(reply)}, on the board {position}")


class NoOpponentError(Exception):
    """Two people play in this set-up."""


class Turn(NamedTuple):
    """What the program did in one position, and the steps up to that."""

    answer: Answer
    steps: Steps


class Series:
    def __init__(
        self,
        conversation: Conversation,
        setup: Setup,
        on_turn: OnAnswer,
        most_errors: float,
        deadline: float,
    ) -> None:
        """It is to stop early at so many errors, or at the deadline."""
        self.setup = setup
        self._board = setup.board
        self.turns: dict[Position, Turn] = {}
        """Its first answer in each position."""
        self.errors: dict[Position, Turn] = {}
        """Its first answer that was not right, in each position that had one."""
        self.losses: list[tuple[Game, Steps]] = []
        self.is_whole = True
        self._conversation = conversation
        self._on_turn = on_turn
        self._most_errors = most_errors
        self._deadline = deadline
        self._overruns = 0
        self._takes_a_move = {str(setup.prompt["place"]): True}

    def play(self) -> None:
        game = Game()
        for cell in set(range(9)) - self._board.keys.keys():
            self._note(game.position, cell, self.setup.steps)
            game = game.play(cell)
        self._play_on(game, self.setup.steps)

    def _play_on(self, game: Game, steps: Steps) -> None:
        """The program waits for the person's move. Try each."""
        for cell in game.position.moves:
            is_late = time.monotonic() > self._deadline
            if is_late or len(self.errors) >= self._most_errors or self._overruns == MOST_OVERRUNS:
                self.is_whole = False
                return
            after = game.play(cell)
            # To replay takes long, so without `fork` each position is only reached in one way.
            if can_fork() or after.position not in self.turns:
                self._type(self._board.keys[cell], after, steps)

    def _type(self, keys: Answers, game: Game, steps: Steps, pauses: int = 0) -> None:
        """Follow the program after keys that make the game's last move, or that end a pause."""
        steps = (*steps, Step(keys, self._board.paths))
        at = game.position
        reply = self._conversation.reach(steps, self._conversation.seconds_for(at))
        if at.winner:
            self.losses.append((game, steps))
        if at.turn is self._board.side:
            if "fault" in reply:
                self._note(at, self._conversation.fault_of(reply), steps)
                return
            if not at.finished and (cell := self._its_move(at, reply, steps)) is not None:
                self._note(at, cell, steps)
                game = game.play(cell)
                at = game.position
                pauses = 0
        if at.finished:
            return
        is_asking = "prompt" in reply and self._wants_a_move(at, steps, reply)
        if "prompt" in reply and not is_asking and pauses < _MOST_PAUSES:
            self._type(("",), game, steps, pauses + 1)
        elif at.dead and not is_asking:
            return  # A program may call a tie early.
        elif at.turn is self._board.side:
            self._note(at, self._lack_of_a_move(at, reply, is_asking), steps)
        elif is_asking:
            self._play_on(game, steps)
        else:
            raise LostTrackError(at, reply)

    def _its_move(self, asked: Position, reply: Reply, steps: Steps) -> Cell | None:
        """A move that ends the game may show nowhere but in a variable that is soon gone."""
        boards = self._last_boards(asked, reply)
        moves = [cell for cell in asked.moves if _marks(asked.play(cell)) in boards]
        if moves or self._takes_a_move.get(str(reply.get("place"))) or not self.turns:
            return moves[0] if len(moves) == 1 else None
        closer = (*steps[:-1], steps[-1]._replace(paths=None, watch="returns"))
        seen = self._conversation.reach(closer, self._conversation.seconds_for(asked))["sightings"]
        boards = {self._board.read(each) for sightings in seen.values() for each in sightings}
        endings = (cell for cell in asked.moves if asked.play(cell).finished)
        return next((cell for cell in endings if _marks(asked.play(cell)) in boards), None)

    def _last_boards(self, asked: Position, reply: Reply) -> set[tuple[Mask, Mask]]:
        """What each variable last held, before it was cleared for another game."""
        found = set()
        for sightings in reply["sightings"].values():
            boards = map(self._board.read, sightings)
            begun = [(x, o) for x, o in boards if (x | o).bit_count() >= 9 - len(asked.moves)]
            found.update(begun[-1:])
        return found

    def _wants_a_move(self, position: Position, steps: Steps, reply: Reply) -> bool:
        """Whether a mark lands if a free cell is typed at this prompt."""
        place = str(reply["place"])
        if place not in self._takes_a_move:
            cell = position.moves[0]
            step = Step(self._board.keys[cell], self._board.paths, "mark")
            seen = self._conversation.reach((*steps, step), SECONDS_LATER)["sightings"].values()
            first_changes = (self._board.read(sightings[1]) for sightings in seen if sightings[1:])
            taken = position.x | position.o | 1 << cell  # A search would make more marks.
            self._takes_a_move[place] = any(x | o == taken for x, o in first_changes)
        return self._takes_a_move[place]

    def _lack_of_a_move(self, asked: Position, reply: Reply, is_asking: bool) -> Fault:
        """A lack of a move is sure only where it goes on to ask for the person's next."""
        boards = self._last_boards(asked, reply)
        for cell in cells_of(asked.theirs):
            if (asked.x ^ 1 << cell, asked.o ^ 1 << cell) in boards:
                return Fault(FaultKind.TAKEN, f"it played {CLASSIC.name(cell)}, which is taken")
        changed = boards - {_marks(asked)}
        if not is_asking or len(changed or boards) != 1:
            raise LostTrackError(asked, reply)
        if changed:
            return Fault(FaultKind.NO_MOVE, "it changed the board by more than one mark of its own")
        if self.turns.keys() <= {Position()}:
            raise NoOpponentError
        return Fault(FaultKind.NO_MOVE, "it left the board as it was, and asked for your move")

    def _note(self, position: Position, answer: Answer, steps: Steps) -> None:
        turn = Turn(answer, steps)
        self.turns.setdefault(position, turn)
        if answer not in right_moves().get(position, ()):
            self.errors.setdefault(position, turn)
        self._on_turn(position, self.errors.get(position, turn).answer)
        self._overruns += isinstance(answer, Fault) and answer.kind in OVERRUNS


def _marks(position: Position) -> tuple[Mask, Mask]:
    return position.x, position.o
