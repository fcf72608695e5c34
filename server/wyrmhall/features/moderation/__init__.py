"""Reports, moderators, and what they and the operator can do to users and tables."""
