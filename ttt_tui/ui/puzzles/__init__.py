"""The Puzzles tab."""
