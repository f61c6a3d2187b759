"""Checks other people's engines on every position of ordinary 3x3."""
