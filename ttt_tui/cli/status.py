"""Exit statuses. Where several apply, the highest is given."""

OK = 0
CHECK_FAILED = 1
UNUSABLE = 2
INTERRUPTED = 130
