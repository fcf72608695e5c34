"""The database: commits, migrations, stored events and timers. Features own their rows."""
