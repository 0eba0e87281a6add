"""A live class: a room whose host is the teacher, with questions for all and an experiment at tables of its own."""
