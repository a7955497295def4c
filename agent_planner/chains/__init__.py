"""Plans as text, and the operator chains that they compile to."""
