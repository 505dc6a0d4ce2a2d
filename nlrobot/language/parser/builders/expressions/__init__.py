"""Builders for quantities, arithmetic and conditions."""
