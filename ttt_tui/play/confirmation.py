"""A warning before an action that has a cost."""

from ttt_tui.game import RefusedError


class Confirmation:
    def __init__(self) -> None:
        self._warned: tuple[object, ...] | None = None

    def confirm_by_repeating(self, warning: str, *action: object) -> None:
        """Raise `RefusedError` with the warning, unless it was just given for this very action."""
        if self._warned != (warning, *action):
            self._warned = (warning, *action)
            raise RefusedError(warning)

    def forget(self) -> None:
        """The user has done something else, so the next request is a first one again."""
        self._warned = None
