"""These modules guess what each of several tables holds, and on which columns they are joined."""
