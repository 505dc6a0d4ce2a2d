"""Games as text, diagrams and charts."""
