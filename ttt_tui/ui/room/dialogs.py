"""The ways to play a friend: a dialog for your own computer, and one for a server's visitor."""

import socket
from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.events import Paste
from textual.widgets import Button

from ttt_tui.game import InputError, Position, Rules
from ttt_tui.play.match import Seats, Side
from ttt_tui.play.settings import Setup
from ttt_tui.rooms.names import Invitation, read_invitation
from ttt_tui.rooms.words import hosting_commands, hosting_lines
from ttt_tui.text.spans import paragraph, strong
from ttt_tui.text.words import sentence
from ttt_tui.ui.clipboard import copy
from ttt_tui.ui.dialogs.new_game import NewGameDialog
from ttt_tui.ui.keys import bind
from ttt_tui.ui.widgets.field import Field
from ttt_tui.ui.widgets.radio_row import RadioRow, labelled
from ttt_tui.ui.widgets.text import Text
from ttt_tui.workspace.workspace import Workspace

_PLACES = {"In a new room": Side.X, "At this keyboard": Side.BOTH}


def friend_dialog(workspace: Workspace) -> NewGameDialog:
    rules = workspace.game.match.position.rules
    if workspace.attendance:
        return RoomDialog(rules, workspace.attendance.lobby.find)
    # A guest is at another computer than the one that runs the game.
    host = "HOST" if workspace.is_a_guest else socket.gethostname()
    return FriendDialog(rules, host)


class FriendDialog(NewGameDialog):
    """It begins a game for two at this keyboard, and says how to host one for two computers."""

    HEADING = "Play a friend"
    BUTTONS = {
        "start": "Play here (enter)",
        "copy": "Copy the commands (y)",
        "dismiss": "Cancel (esc)",
    }
    BINDINGS = [bind("copy", "copy")]

    def __init__(self, rules: Rules, host: str) -> None:
        """`host` is what other computers call this one."""
        super().__init__(Setup(Position(rules), Seats(Side.BOTH)))
        self._host = host

    def compose_questions(self) -> ComposeResult:
        yield Text([[strong("At this keyboard")]], id="first-way")
        yield Text(paragraph("You take turns to begin. s hides the scores."))
        yield from labelled(*self._board_rows, self._first)
        yield Text(hosting_lines(self._host), id="second-way")

    def note(self) -> str:
        return "Your friend needs only ssh. Anyone who can reach the host may connect."

    def action_copy(self) -> None:
        copy(self, "\n".join(hosting_commands(self._host)))


class InvitationField(Field):
    BINDINGS = [
        bind("up", "app.focus_previous"),
        bind("down", "app.focus_next"),
    ]


class RoomDialog(NewGameDialog):
    """It joins the room that is named in its field. While that is empty, it begins a game.

    The result has both sides played here for a game at this keyboard, and X alone for a new room.
    """

    HEADING = "Play a friend"
    AUTO_FOCUS = "InvitationField"

    def __init__(self, rules: Rules, join: Callable[[Invitation], None]) -> None:
        """The dialog stays open after it has called `join`, in case there is no such room."""
        super().__init__(Setup(Position(rules)))
        self._join = join
        self._side = RadioRow("Where", _PLACES, Side.X, "seat")
        self._field = InvitationField(placeholder="fox123", highlight_cursor_line=False)

    def compose_questions(self) -> ComposeResult:
        yield Text([[strong("Join your friend's room")]], id="first-way")
        yield Text(paragraph("Type its name, or paste the invitation."))
        yield self._field
        yield Text([[strong("Or begin a game")]], id="second-way")
        yield from labelled(self._side, *self._board_rows, self._first)

    def note(self) -> str:
        is_a_room = self._side.value is not Side.BOTH
        return "You play X, and get an invitation to pass on." if is_a_room else ""

    def show(self) -> None:
        """The first button says what Enter would do."""
        super().show()
        does = "Play here" if self._side.value is Side.BOTH else "Make a room"
        start = self.query_one("#start", Button)
        start.label = Content(f"{'Join' if self._field.text.strip() else does} (enter)")
        start.refresh(layout=True)

    def on_text_area_changed(self) -> None:
        self.show()

    def on_paste(self, event: Paste) -> None:
        """An invitation may be pasted wherever the focus is."""
        self.set_focus(self._field)
        self._field.take(event.text)

    def action_start(self) -> None:
        if not self._field.text.strip():
            super().action_start()
            return
        try:
            self._join(read_invitation(self._field.text))
        except InputError as error:
            self.show_fault(sentence(error.cause))
