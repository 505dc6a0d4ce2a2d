"""Landmarks, the navigation mesh and pathfinding."""
