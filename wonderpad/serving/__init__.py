"""The server behind `wonderpad`: who may connect, and what is sent to them."""
