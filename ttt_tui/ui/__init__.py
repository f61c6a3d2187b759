"""The full-screen app: the only package that imports Textual.

app        shows the workspace's page, and has the keys that work in every tab
tabs, keys the tabs with their screens, and what each letter means
thinker    runs the engine in a thread, for workers to await
frames/    the base classes of the screens; start at `tab`
widgets/   start at `game_view`: a grid of reactive cells, a score panel and a move log
drawing/   what the widgets show, as lines of spans
dialogs/   the dialogs that can be opened from any tab
terminal/  runs the app on a real terminal

Each other package has one feature's screens, dialogs and styles. Start at `play/`.
"""
