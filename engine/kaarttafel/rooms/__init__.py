"""Rooms: a state that lives on the server, and what each device may see of it and do to it.

A room is an immutable value with pure methods. `site/server/rooms/` stores it and connects the devices.
"""
