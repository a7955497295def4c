"""Seeing the agent: the live page, animations and recordings."""
