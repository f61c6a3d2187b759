"""A warning before a request that has a cost."""

from ttt_tui.game.errors import RefusedError


class Confirmation:
    def __init__(self) -> None:
        self._warned: tuple[str, object] | None = None

    def confirm_by_repeating(self, warning: str, situation: object) -> None:
        """Raise `RefusedError` with the warning, unless it was just given in this situation."""
        if self._warned != (warning, situation):
            self._warned = (warning, situation)
            raise RefusedError(warning)
