"""The tabs' screens. A screen composes widgets, passes messages on to a model, and shows it."""
