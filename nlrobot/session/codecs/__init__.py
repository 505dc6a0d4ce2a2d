"""JSON codecs for workspaces and matches, which storage and replays share."""
