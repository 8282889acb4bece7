"""The ways in: Python, the command line, the page, HTTP and MCP."""
