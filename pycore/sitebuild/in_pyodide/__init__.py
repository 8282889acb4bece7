"""Python that runs inside Pyodide, not on the machine that builds."""
