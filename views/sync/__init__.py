"""The screens that move games between devices, and bring back what was deleted or replaced."""
