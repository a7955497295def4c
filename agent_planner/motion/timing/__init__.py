"""The smooth curve through waypoints, and its timing within the joints' limits."""
