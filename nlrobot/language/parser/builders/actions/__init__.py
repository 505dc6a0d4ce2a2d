"""Builders for actions and their composition."""
