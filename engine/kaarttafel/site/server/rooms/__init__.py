"""Rooms on the server: `sockets` speaks with the devices, `hub` finds their room, `live` runs it, `store` keeps it.

`live_class` runs a class with its tables.
"""
