"""The answers of the commands that solve, check, rate, count, design and print layouts."""
