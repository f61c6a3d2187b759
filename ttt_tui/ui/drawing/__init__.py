"""What the widgets show, as lines of spans. Nothing here is a widget."""
