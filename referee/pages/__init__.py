"""What every page is made of: the frame, the style and charts."""
