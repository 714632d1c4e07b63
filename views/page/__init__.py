"""What each open page has for itself: its address, its sheet and toast, its preferences and its device."""
