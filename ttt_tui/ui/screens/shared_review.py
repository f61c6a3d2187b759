"""The review in a room: when a player steps, everyone who has it open follows."""

from ttt_tui.play.lobby import Lobby, RoomView
from ttt_tui.ui.screens.review import ReviewScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.bars import Keys


class SharedReviewScreen(ReviewScreen):
    """A player's step goes by way of the server, so two steps at once can't part the players."""

    def __init__(self, session: Session, lobby: Lobby, view: RoomView) -> None:
        super().__init__(session, view.game, view.review)
        self._lobby, self._leads = lobby, view.you is not None
        self._shared: int | None = None
        """The room's place in the review, as last heard or told."""

    def keys(self) -> Keys:
        step = "step together" if self._leads else "step"
        return [("←→", step), ("↑↓", "other moves"), ("y", "copy"), ("t", "tree")]

    def on_mount(self) -> None:
        self._share()

    def action_step(self, plies: int) -> None:
        if self._leads:
            self._share()
            self._lobby.step(plies)
        else:
            super().action_step(plies)

    def follow(self, plies: int) -> None:
        self._shared = plies
        if self.is_attached and plies != self.plies:
            self.go_to(plies)

    def _share(self) -> None:
        """The screen moves by itself when the deciding move is found."""
        if self.plies != self._shared:
            self._shared = self.plies
            self._lobby.review(self.plies)

    def action_try_again(self) -> None:
        self.say("Trying again is off in a room.")
