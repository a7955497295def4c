"""The live 3D page."""
