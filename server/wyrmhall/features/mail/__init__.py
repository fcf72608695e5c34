"""E-mail: a confirmed address, resetting a password, and the digest of the inbox."""
