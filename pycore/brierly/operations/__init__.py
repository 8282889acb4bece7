"""What Brierly can do, whichever front end asks."""
