"""Worker processes, and the jobs that they are given."""
