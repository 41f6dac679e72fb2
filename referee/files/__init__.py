"""Bytes to text, sheets, and writing a file whole."""
