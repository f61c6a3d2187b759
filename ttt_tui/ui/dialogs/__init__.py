"""The dialogs that can be opened from any tab."""
