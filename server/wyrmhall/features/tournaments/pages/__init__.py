"""What is shown of tournaments: documents, feeds, calendars and downloads."""
