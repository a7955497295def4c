"""The compiled core. One compilation serves every robot: robots and scenes are tables."""
