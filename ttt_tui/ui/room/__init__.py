"""Playing a friend."""
