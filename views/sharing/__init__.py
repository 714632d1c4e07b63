"""What the share sheet of a result sends."""
