"""A function against its reference: `check`, and with a proof `verify`."""
