"""Checks other people's engines on every position of ordinary 3x3.

submissions, classes, archives  find the engines, without running any
marking, interview, child       ask each engine, in a process of its own
host/                           what runs in that process
judge, diagnosis                what the answers come to, and which usual mistake they fit
"""
