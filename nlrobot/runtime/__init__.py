"""The control loop, which executes commands and rules on a robot. It contains no user-facing text."""
