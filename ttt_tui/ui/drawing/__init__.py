"""What the widgets show, as lines of spans. Nothing here imports Textual."""
