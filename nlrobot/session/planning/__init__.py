"""The planning stage: pure functions from requests to effects."""
