"""The server of `referee serve`, for the wall and the phones in the room."""
