"""Textual's driver for `textual serve`, which here ends the app as a terminal's hang-up does."""

import os
import signal

from textual.drivers.web_driver import WebDriver


class BrowserDriver(WebDriver):
    """Textual would queue its request to quit behind a write that nobody reads any more."""

    def on_meta(self, packet_type: str, payload: dict[str, object]) -> None:
        if packet_type == "quit":
            os.kill(os.getpid(), signal.SIGHUP)
        else:
            super().on_meta(packet_type, payload)

    def start_application_mode(self) -> None:
        """Textual takes SIGTERM for itself here, and would queue that too."""
        handler = signal.getsignal(signal.SIGTERM)
        super().start_application_mode()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, handler)
