"""Dragon Arena: two teams of dragons fight in rounds of sealed choices."""
