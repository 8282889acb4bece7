"""These modules turn one table's cells into typed values, as its recipe says. They guess nothing."""
