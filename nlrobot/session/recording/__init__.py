"""Recorded sensor data, and its plots."""
