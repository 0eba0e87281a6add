"""Rooms on the server: `sockets` speaks with the devices, `hub` finds their room, `live` runs it, `store` keeps it."""
