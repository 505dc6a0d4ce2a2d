"""Answers to questions about the robot's state and trace."""
