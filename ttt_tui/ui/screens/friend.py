"""The dialog that makes a room."""

from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.screens.new_game import NewGameScreen, Question, rules_questions
from ttt_tui.ui.widgets.bars import Keys


class FriendScreen(NewGameScreen):
    def questions(self) -> list[Question]:
        return rules_questions(self.setup)

    def heading(self) -> tuple[Line, Line]:
        return [Span("Play a friend", Role.STRONG)], []

    def below(self) -> list[Line]:
        return [
            [],
            [
                Span(
                    "You get a command to pass on. You play X, and swap after each game.",
                    Role.FAINT,
                )
            ],
        ]

    def keys(self) -> Keys:
        return [("enter", "make a room"), *super().keys()[1:]]
