"""Batches and single proofs on the workers of a Dask cluster."""

try:
    import distributed  # noqa: F401
except ImportError as error:
    raise ImportError("taquin.cluster needs Dask: pip install 'taquin[dask]'") from error

from ._batch import solve_many
from ._coordinator import solve

__all__ = ["solve", "solve_many"]
