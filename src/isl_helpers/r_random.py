"""R's default random stream (R 3.6.0 and later), so that a seed gives R's draws."""

import math
from collections.abc import Iterator

import numpy as np
lazy from scipy.special import ndtri

from isl_helpers._validation import MAX_INTEGER, validate_integer

# Above this many items R redraws repeats instead of keeping a pool.
MAX_POOL_SIZE = 10_000_000
BATCH_SIZE = 8192  # draws at a time, few enough to stay in the processor's cache


class RRandom:
    """The stream that R produces after `set.seed(seed)`. Indices count from 0."""

    def __init__(self, seed: int) -> None:
        word = validate_integer("seed", seed, low=-MAX_INTEGER)
        words = [word := (69069 * word + 1) % 2**32 for _ in range(51 + 624)]
        self._bit_generator = np.random.MT19937(0)
        self._bit_generator.state = {
            "bit_generator": "MT19937",
            "state": {"key": np.array(words[51:], dtype=np.uint32), "pos": 624},
        }

    def runif(self, n: int, min: float = 0, max: float = 1) -> np.ndarray:
        """R's `runif(n, min, max)`."""
        n = validate_integer("n", n)
        if not (math.isfinite(min) and math.isfinite(max) and min <= max):
            raise ValueError(f"min and max must be finite with min <= max, got {min} and {max}")
        if min == max:
            return np.full(n, float(min))
        # R never returns exactly 0.
        uniform = np.maximum(self._bit_generator.random_raw(n) / 2**32, 0.5 / (2**32 - 1))
        return min + (max - min) * uniform

    def rnorm(self, n: int, mean: float = 0, sd: float = 1) -> np.ndarray:
        """R's `rnorm(n, mean, sd)`. `sd` is a standard deviation, not a variance."""
        n = validate_integer("n", n)
        if not (math.isfinite(mean) and math.isfinite(sd) and sd >= 0):
            raise ValueError(f"mean and sd must be finite with sd >= 0, got {mean} and {sd}")
        if sd == 0:
            return np.full(n, float(mean))
        # One uniform is too coarse for the tails, so R joins two.
        coarse, fine = self.runif(2 * n).reshape(n, 2).T
        return mean + sd * ndtri((np.floor(coarse * 2**27) + fine) / 2**27)

    def sample(self, n: int, size: int | None = None, replace: bool = False) -> np.ndarray:
        """R's `sample(n, size, replace) - 1`: `size` indices out of `n`, by default all."""
        n = validate_integer("n", n)
        size = n if size is None else validate_integer("size", size)
        if size > n and (n == 0 or not replace):
            raise ValueError(f"cannot draw size={size} from n={n} items with replace={replace}")
        if replace:
            return self._sample_with_replacement(n, size)
        if n > MAX_POOL_SIZE and size <= n / 2:
            distinct: dict[int, None] = {}
            while missing_count := size - len(distinct):
                distinct.update(
                    dict.fromkeys(self._sample_with_replacement(n, missing_count).tolist())
                )
            return np.fromiter(distinct, dtype=np.int64)
        return self._sample_from_pool(n, size)

    def split_rows(self, n: int, size: int, sort: bool = True) -> tuple[np.ndarray, np.ndarray]:
        """R's `train <- sample(n, size)` and `-train`, as row indices.

        Both are in data order. With `sort=False` the drawn rows stay in the order of the draw.
        """
        drawn = self.sample(n, size)
        return np.sort(drawn) if sort else drawn, np.delete(np.arange(n), drawn)

    def folds(self, n: int, k: int) -> np.ndarray:
        """Fold labels 0 to k-1 for n rows: R's `sample(rep(1:k, length.out = n)) - 1`."""
        k = validate_integer("k", k, low=1, high=validate_integer("n", n, low=1))
        return self.sample(n) % k

    def resamples(self, n: int, count: int) -> np.ndarray:
        """`count` bootstrap samples, one per row: successive `sample(n, n, replace=True)`."""
        size = validate_integer("n", n) * validate_integer("count", count)
        return self.sample(n, size, replace=True).reshape(count, n)

    def iterate_resamples(self, n: int, count: int) -> Iterator[np.ndarray]:
        """The rows of `resamples(n, count)`, each drawn when the iterator reaches it."""
        n, count = validate_integer("n", n), validate_integer("count", count)
        return (self._sample_with_replacement(n, n) for _ in range(count))

    def _draw_candidates(self, count: int, bits: int) -> np.ndarray:
        """Integers of `bits` bits, built as R does from the top 16 bits of each draw."""
        draws_per_value = bits // 16 + 1
        draws = self._bit_generator.random_raw(count * draws_per_value).view(np.int64)
        draws >>= 16
        value = draws if draws_per_value == 1 else draws[::2] << 16 | draws[1::2]
        value &= (1 << bits) - 1
        return value

    # Both samplers ask only for as many candidates as they still need, so whole batches can
    # be drawn without ever running ahead of R's offset in the stream.

    def _sample_with_replacement(self, n: int, size: int) -> np.ndarray:
        drawn, drawn_count = np.empty(size, dtype=np.int64), 0
        while drawn_count < size:
            candidates = self._draw_candidates(
                min(size - drawn_count, BATCH_SIZE), (n - 1).bit_length()
            )
            accepted = candidates.compress(candidates < n)
            drawn[drawn_count : drawn_count + len(accepted)] = accepted
            drawn_count += len(accepted)
        return drawn

    def _sample_from_pool(self, n: int, size: int) -> np.ndarray:
        items = np.arange(n, dtype=np.int64)
        pool, remaining_count, stop = items.data, n, n - size
        while remaining_count > stop:
            bits = (remaining_count - 1).bit_length()
            candidate_count = remaining_count - max(stop, (1 << bits) // 2)
            for index in self._draw_candidates(candidate_count, bits).tolist():
                if index < remaining_count:
                    remaining_count -= 1
                    pool[index], pool[remaining_count] = pool[remaining_count], pool[index]
        return items[stop:][::-1].copy()
