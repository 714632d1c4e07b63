"""What the formats share: text, cells, dates, names of things, and the drafts that a reader gives."""
