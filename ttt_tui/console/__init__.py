"""Standard streams, character sets, writing files, and the limits on a process."""
