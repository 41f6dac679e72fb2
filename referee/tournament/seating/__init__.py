"""This package seats a round, and checks seats against pins and groups."""
