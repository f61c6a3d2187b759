"""The review in a room: when a player steps, everyone who has it open follows."""

from ttt_tui.play.game import Game
from ttt_tui.play.lobby import Lobby
from ttt_tui.ui.screens.review import ReviewScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.bars import Keys


class SharedReviewScreen(ReviewScreen):
    def __init__(self, session: Session, game: Game, lobby: Lobby, plies: int | None) -> None:
        super().__init__(session, game, plies)
        self._lobby = lobby

    def keys(self) -> Keys:
        return [("←→", "step together"), ("↑↓", "other moves"), ("y", "copy"), ("t", "tree")]

    def on_mount(self) -> None:
        self._lobby.review(self.plies)

    def follow(self, plies: int) -> None:
        if plies != self.plies:
            super().go_to(plies)

    def go_to(self, plies: int) -> None:
        super().go_to(plies)
        self._lobby.review(self.plies)

    def action_try_again(self) -> None:
        self.say("Trying again is off in a room.")
