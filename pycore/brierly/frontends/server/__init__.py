"""HTTP and MCP for agents. `schemas` and `discovery` work without the `server` extra; the page imports none of it."""
