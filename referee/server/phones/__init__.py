"""The pages at the secret addresses. They change nothing themselves: their forms send command lines."""
