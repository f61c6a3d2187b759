"""One user's models, the tab that is open, and every rule between two features."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from ttt_tui.engine.opponents import Level
from ttt_tui.game import Game, GameTree, InputError, Moves, Position, RefusedError
from ttt_tui.play.analysis_board import AnalysisBoard, Subject
from ttt_tui.play.findings import Findings
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.inspection import Inspection
from ttt_tui.play.ladder import Challenge, can_still_count
from ttt_tui.play.match import Match, Side
from ttt_tui.play.offers import Offer
from ttt_tui.play.settings import Settings, Setup
from ttt_tui.puzzles.menu import PuzzleMenu
from ttt_tui.rooms.attendance import Attendance
from ttt_tui.rooms.lobby import Lobby
from ttt_tui.rooms.view import RoomAction, RoomView
from ttt_tui.store.journal import Journal
from ttt_tui.store.store import Store, wait_a_moment
from ttt_tui.text.words import sentence
from ttt_tui.workspace.handover import position_for_learn, subject_on_show
from ttt_tui.workspace.resumption import Resumption
from ttt_tui.workspace.saved_games import SavedGames

if TYPE_CHECKING:
    from ttt_tui.approximations.measure import Checkpoint
    from ttt_tui.approximations.training import Trainings
    from ttt_tui.course.in_progress import Course
    from ttt_tui.explorer.model import Explorer
    from ttt_tui.explorer.trees import Tree

T = TypeVar("T")

OFF_IN_A_ROOM = "That is off in a room. Leave it first, in the Play tab."
_LEARN = ("lessons", "search", "approximations")
_SECONDS_FOR_THE_STORE = 2


class Workspace:
    """A front end hands each request to `do`, and calls `poll` when the store has news.

    A request that is not possible raises an `InputError` that says why, and changes nothing.
    The models of the Learn tab are made when they are first used, which keeps the start quick.
    """

    def __init__(
        self,
        store: Store,
        match: Match | None = None,
        *,
        seed: int | None = None,
        is_a_guest: bool = False,
        lobby: Lobby | None = None,
    ) -> None:
        """Without a match there is a new game, which is not saved until it is used."""
        self.store = store
        self.seed = seed
        self.is_a_guest = is_a_guest
        self.tab = "play"
        self.notice = ""
        """What to tell the user, until their next key."""
        self.on_change: Callable[[], object] = lambda: None
        self.findings = Findings()
        self.game = GameInProgress(match or Match(), Settings())
        self.analysis = AnalysisBoard(self._keep_a_variation)
        self.puzzles = PuzzleMenu(store, self.game, seed)
        self.saved_games = SavedGames(store)
        self.inspection: Inspection[Checkpoint] = Inspection()
        self.attendance = Attendance(lobby, self.game) if lobby else None
        self.position_for_learn: Position | None = None
        """The position of the tab from which Learn was opened, if that had one."""
        self.journal = Journal(store)
        self.journal.match = None if match else self.game.match
        self._resumption = Resumption(store, self.game, self.journal)

    @cached_property
    def course(self) -> "Course":
        from ttt_tui.course.in_progress import Course

        return Course(self.store)

    @cached_property
    def explorer(self) -> "Explorer":
        from ttt_tui.explorer.model import Explorer
        from ttt_tui.explorer.solution import GUEST_LIMITS

        return Explorer(limits=GUEST_LIMITS) if self.is_a_guest else Explorer()

    @cached_property
    def trainings(self) -> "Trainings":
        from ttt_tui.approximations.training import Trainings

        return Trainings((), random.randrange(10**6) if self.seed is None else self.seed)

    @property
    def room(self) -> RoomView | None:
        return self.attendance.room if self.attendance else None

    @property
    def page(self) -> str:
        """What the open tab shows just now."""
        if self.room and self.tab in ("play", "analyze"):
            return "room" if self.tab == "play" else "review"
        if self.tab == "puzzles" and self.puzzles.solving:
            return "puzzle"
        return "lesson" if self.tab == "lessons" and self.course.taking else self.tab

    # Requests, and the file.

    def do(self, request: Callable[[], object]) -> bool:
        """Carry out a request of any model, and save. If it is refused, `notice` says why."""
        try:
            request()
        except InputError as error:
            self.tell(sentence(error.cause))
            return False
        self.game.confirmation.forget()
        if position := self._position_with_scores:
            self.game.note_scores_of(position)
        self.save()
        self.refresh()
        self.on_change()
        return True

    def tell(self, notice: str) -> None:
        self.notice = notice
        self.on_change()

    def recall(self, resume: bool) -> None:
        """Begin with the saved settings, and if asked for, with the game of the last run."""
        self.notice = self._resumption.begin(resume)
        self.save()

    def save(self) -> None:
        self.save_the_game()
        self.journal.note_settings(self.game.settings)

    def save_the_game(self) -> None:
        """A game that only stands in for the last run's must not become the latest."""
        if not self._resumption.has_a_stand_in:
            self.journal.note(self.game.match)

    def refresh(self) -> list[Future[None]]:
        """Have the store read again what the open tab shows, which another window may change."""
        store = self.store
        match self.tab:
            case "play":
                return [store.tally.refresh(self.game.match.series, self.game.match.id)]
            case "puzzles":
                return [store.results.refresh(), store.challenges.refresh()]
            case "lessons":
                return [store.lessons.refresh()]
            case "games":
                return self.saved_games.refresh()
        return []

    @property
    def watches_the_file(self) -> bool:
        """Whether a front end should `refresh` and `poll` now and then, even with no key."""
        return self.store.has_a_file and (
            self._resumption.is_waiting or self.page in ("puzzles", "lessons", "games")
        )

    def poll(self) -> bool:
        """Take in what the store has read, and say whether that has changed the game."""
        game = self.game
        before = game.match, game.match.tally, game.settings
        self.notice = self._resumption.poll() or self.notice
        self.save()
        game_id, tally = self.store.tally.value or (None, {})
        if game_id == game.match.id and tally != game.match.other_games:
            game.match = replace(game.match, other_games=tally)
        return before != (game.match, game.match.tally, game.settings)

    def _answer(self, future: Future[T]) -> T:
        try:
            return future.result(_SECONDS_FOR_THE_STORE)
        except TimeoutError:
            raise RefusedError("The saved data is busy. Try again in a moment.") from None

    # Going to a tab.

    def open_tab(self, name: str, subject: Subject | None = None) -> None:
        """Every way into a tab passes here, so one rule says what it shows and what that costs."""
        if self.room:
            self._require_that_the_room_allows(name, self.room)
        if name == self.tab and subject is None:
            return
        if name == "analyze":
            self._open_the_analysis(subject)
        elif name in _LEARN and self.tab not in _LEARN:
            self.position_for_learn = position_for_learn(self)
        if name == "search":
            notice = self.explorer.open(self.position_for_learn) if self.position_for_learn else ""
            self._ask_to_search(self.explorer.trace.tree)
            self.notice = notice
        self.show(name)

    def show(self, name: str) -> None:
        """Go to a tab as it stands."""
        self.tab = name
        self.puzzles.forget_previews()
        if name != "play":
            wait_a_moment(*self.refresh())

    def open_games(self, games: Sequence[Game]) -> None:
        """Analyze the first of some games that were typed or pasted in."""
        match = Match.to_study(games[0])
        has_marks = match.position != match.position.cleared
        moves = None if match.over else match.game.moves
        self.open_tab("analyze", Subject(match, moves, is_typed=has_marks))
        self.store.save_variation(match, match.game.moves)
        if games[1:]:
            self.notice = f"This is the first of {len(games)} games."

    def open_tree(self, tree: "Tree") -> None:
        self._ask_to_search(tree)
        self.notice = self.explorer.open_tree(tree)

    @property
    def game_on_show(self) -> Game:
        if self.tab == "analyze":
            return self._board.study.game
        if self.tab == "puzzles" and self.puzzles.solving:
            return self.puzzles.solving.game
        return self.room.game if self.room else self.game.match.game

    @property
    def _board(self) -> AnalysisBoard:
        return self.attendance.board if self.attendance and self.room else self.analysis

    def _open_the_analysis(self, subject: Subject | None) -> None:
        """From a tab that shows no game, Analyze keeps its own."""
        if self.attendance and self.room:
            self.attendance.board.join(self.room)
        else:
            earlier = self.analysis.subject
            subject = subject or subject_on_show(self) or earlier or Subject(self.game.match)
            self._ask_to_analyze(self._as_it_stands(subject.match))
            if earlier and earlier.is_typed and earlier != subject:
                self.notice = "The game that you opened is kept in the Games tab."
            self.analysis.open(subject._replace(match=self._as_it_stands(subject.match)))
        self._board.seek(self.findings)

    def _as_it_stands(self, match: Match) -> Match:
        """The game in progress may have changed since a tab took its copy."""
        return self.game.match if match.id == self.game.match.id else match

    def _keep_a_variation(self, match: Match, moves: Moves) -> None:
        if match.id == self.game.match.id:
            self.game.add_variation(moves)
        else:
            self.store.save_variation(match, moves)

    # Help is seeing scores, a hint or a search for a position of a game that is not over.

    @property
    def withholds_scores(self) -> bool:
        """Where a tab comes upon a position of the challenge by chance, it shows no scores."""
        position = self._position_with_scores
        return position is not None and self.game.withholds(position)

    @property
    def _position_with_scores(self) -> Position | None:
        if self.tab == "approximations":
            return self.inspection.game.position
        is_practice = self.tab == "play" and self.game.match.practice
        shows_them = (self.tab == "analyze" or is_practice) and not self.room
        return self.game_on_show.position if shows_them else None

    def _ask_to_analyze(self, match: Match) -> None:
        if (
            match.practice
            or match.over
            or not (match.has_moves or match.is_helped_by(match.position))
        ):
            return
        if can_still_count(match) and self._answer(self.store.is_open_elsewhere(match.id)):
            raise RefusedError("That challenge is being played in another window.")
        self.game.ask_for_help(("analyze", self.tab), match)
        self.store.save_help(match.id)

    def _ask_to_search(self, tree: "Tree") -> None:
        root = tree.position(tree.root)
        if root and self.game.real_match.is_helped_by_a_search_of(root):
            self.game.ask_for_help(("search", root), self.game.real_match)

    # Beginning another game.

    def new_game(self, setup: Setup) -> None:
        self.game.new_game(setup)
        self.show("play")

    def take_on(self, challenge: Challenge) -> None:
        self.game.take_on(challenge)
        self.show("play")

    def practise(self, tree: GameTree, coached: bool = False) -> None:
        """With the coach it is against Perfect, and otherwise against the level in Play."""
        level = Level.PERFECT if coached else self.game.match.seats.level
        self.game.begin(self.game.match.practise(tree, level, coached))
        self.show("play")

    def resume(self, match: Match) -> None:
        """Go on with a game as the file has it."""
        if match.id != self.game.match.id:
            saved = self._answer(self.store.take(match.id))
            if saved is None:
                raise RefusedError("Another copy of ttt-tui has that game.")
            self.game.begin(saved)
        self.show("play")

    def leave_practice(self) -> None:
        """Go back to the game that was set aside. If that is not known, begin a new one."""
        if interrupted := self.game.match.interrupted:
            self.resume(interrupted)
        else:
            self.game.new_game(self.game.settings.setup)

    def accept(self, offer: Offer) -> None:
        match offer.leads_to:
            case Setup() as setup:
                self.game.new_game(setup)
            case Challenge() as challenge:
                self.game.take_on(challenge)
            case "review":
                self.open_tab("analyze")
            case "ladder":
                self.open_tab("puzzles")
                self.puzzles.show_the_ladder()
            case "interrupted game":
                self.leave_practice()

    # Friends.

    def play_a_friend(self, setup: Setup) -> None:
        """Both sides are played at this keyboard, or else a server's visitor makes a room."""
        if self.attendance and setup.seats.side is not Side.BOTH:
            self.attendance.lobby.make(setup.start)
        else:
            self.game.begin(self.game.match.next_game(*setup))
            self.show("play")

    def hear(self, room: RoomView | None) -> bool:
        """Take a room's news in. Another room, seat or game leads to Play, and that is returned."""
        is_new = self.attendance is not None and self.attendance.hear(room)
        if is_new:
            self.show("play")
        return is_new

    @staticmethod
    def _require_that_the_room_allows(tab: str, room: RoomView) -> None:
        if tab in ("puzzles", "games"):
            raise RefusedError(OFF_IN_A_ROOM)
        action = RoomAction.REVIEW if tab == "analyze" else RoomAction.SEE_SCORES
        if tab != "play" and (reason := room.refusal(action)):
            raise RefusedError(reason)
