"""The server's state: users' sessions, autosave, assignments and the robot lease."""
