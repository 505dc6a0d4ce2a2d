"""Games within a session: match state, move resolution and rendering."""
