"""The commands. Each is thin: it turns words into an action or a question, and hands that on."""
