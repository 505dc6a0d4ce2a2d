"""Tokenization of lines, blocks, numbers and phrases."""
