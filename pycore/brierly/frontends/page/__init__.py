"""What the page asks of the core: each view's requests, answered with markup."""
