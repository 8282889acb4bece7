"""Any input to a `Record`, by steps that each give a new frozen value: `sheets`, then `reader`."""
