"""What news cards do in War of Election."""
