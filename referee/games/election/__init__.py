"""War of Election at the command line and on the page."""
