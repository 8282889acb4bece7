"""These modules apply a saved recipe to new files. They import no detector."""
