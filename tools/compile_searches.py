"""Fill numba's cache, so that tests which run side by side do not each compile the searches."""

from noughts.ai._assess import prepare
from noughts.variants import FourInARow, Gomoku, Ultimate

if __name__ == "__main__":
    for variant in (FourInARow, Gomoku, Ultimate):
        prepare(variant())
