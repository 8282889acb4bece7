"""A recipe says in full how some files are read. This package holds its types and its JSON form."""
