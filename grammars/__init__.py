"""The English grammar: Lark rules and word lists, grouped by topic."""
