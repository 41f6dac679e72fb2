"""What every command is made of: its declaration, the session and the answer."""
