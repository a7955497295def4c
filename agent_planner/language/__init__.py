"""From words to Action3D."""
