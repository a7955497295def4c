"""The compiled inner loops of the renderer."""
