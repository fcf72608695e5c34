"""The site whose users play here: its JWTs, its API keys, its tables and its webhooks."""
