"""Language and layout."""
