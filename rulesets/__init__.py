"""What the rulebooks say. Pure: no command line, SQL, printing, clock or randomness."""
