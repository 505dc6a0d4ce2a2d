"""Export of a chat or a script as Python."""
