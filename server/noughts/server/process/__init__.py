"""The operating-system side: processes, signals, logs, memory and the private Redis."""
