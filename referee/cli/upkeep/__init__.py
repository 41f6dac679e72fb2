"""Looking after the file: finding damage, getting past it, and saving what is whole."""
