"""Builders for game setup and moves."""
