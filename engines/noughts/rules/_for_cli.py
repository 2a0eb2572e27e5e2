"""What the command line may use beyond the public names. None of it is public."""

from noughts.rules._progress import Progress, faint_cells, only_fills

__all__ = ["Progress", "faint_cells", "only_fills"]
