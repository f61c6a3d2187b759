"""One small module for each command. Each imports what it needs when it is run."""
