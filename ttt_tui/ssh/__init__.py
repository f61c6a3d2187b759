"""The server: one process for the connections and the rooms, and one for each visitor.

`server`, `authentication` and `visit` run in the first. `fork_server` does the `preloading`, and
starts the others, each of which runs `visitor`. A visit is a `relay` of the visitor's keys and
screen, and has a `link` for their requests.
"""
