"""The commands. This runs before any of them can import numpy."""

import os

# The judge's matrices are tiny, and numpy's idle threads would spin on the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
