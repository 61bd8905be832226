"""Seeded input files. Each `write_*` function fills an empty folder and adds a job.ini."""
