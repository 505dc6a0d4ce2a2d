# An endless floor with nothing on it.
size: endless
