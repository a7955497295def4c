"""The controller, which owns time, reflexes and the live scene."""
