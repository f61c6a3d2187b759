"""Games in progress, reviews, puzzles and the store: what every front end shares."""
