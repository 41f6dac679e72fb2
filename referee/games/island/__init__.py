"""Ghost Island at the command line and on the page."""
