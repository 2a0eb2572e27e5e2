"""`python -m noughts.cli`, for profilers and debuggers that run a module."""

from noughts.cli import main

if __name__ == "__main__":
    main()
