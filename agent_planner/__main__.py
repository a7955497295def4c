"""`python -m agent_planner` is the `agent-planner` command."""

from agent_planner.cli.main import program

raise SystemExit(program())
