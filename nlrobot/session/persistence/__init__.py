"""Change tracking, the SQLite database, and a repository for each kind of stored data."""
