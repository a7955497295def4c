"""The compiled loops of the floor map."""
