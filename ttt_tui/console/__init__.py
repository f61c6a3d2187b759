"""Standard streams, character sets, asking line by line, and the limits on a process."""
