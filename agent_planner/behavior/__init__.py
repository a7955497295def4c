"""The Mind: senses, conditions, tasks and schedules."""
