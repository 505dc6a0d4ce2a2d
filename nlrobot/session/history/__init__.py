"""The command log, and its views: the replay script and the source map."""
