"""The `agent-planner` command."""
