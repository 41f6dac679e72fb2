"""Ghost Island (鬼島): rules G1 to G15."""
