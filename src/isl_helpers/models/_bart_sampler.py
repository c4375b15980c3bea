"""The birth-death Gibbs sampler for BART of Chipman, George and McCulloch (2010)."""

import math

import numpy as np

# The defaults of R's BART package.
SPLIT_PRIOR_BASE = 0.95
MAX_CUTPOINTS = 100
MIN_LEAF_SIZE = 5
VARIANCE_PRIOR_DF = 3
VARIANCE_PRIOR_CHI2 = 0.5843743741551835  # the 10% quantile of chi-squared with that df


class Tree:
    """A partition of the training rows, then the test rows. The rules are not stored.

    The root is node 1, and node k has children 2k and 2k + 1. The lists have an entry per leaf.
    """

    def __init__(self, training_count: int, row_count: int) -> None:
        self.nodes, self.sizes, self.values = [1], [training_count], [0.0]
        self.leaf_indices = np.zeros(row_count, dtype=np.intp)
        self.training_count = training_count

    def update(
        self,
        residuals: np.ndarray,
        goes_right: np.ndarray,
        uniforms: list[float],
        variances: tuple[float, float],
        generator: np.random.Generator,
    ) -> None:
        """Propose the split `goes_right` or a merge, then draw new leaf values, all in place."""
        move_draw, node_draw, acceptance_draw = uniforms
        n, nodes, sizes, values = self.training_count, self.nodes, self.sizes, self.values
        indices, training_residuals = self.leaf_indices, residuals[: self.training_count]
        sums = np.bincount(indices[:n], training_residuals, len(nodes)).tolist()
        # Each leaf is fitted to the residuals of the other trees.
        sums = [
            total + size * value for total, size, value in zip(sums, sizes, values, strict=True)
        ]

        if len(nodes) == 1 or move_draw < 0.5:
            left = int(node_draw * len(nodes))
            moved = goes_right if len(nodes) == 1 else goes_right & (indices == left)
            size = int(np.count_nonzero(moved[:n]))
            if MIN_LEAF_SIZE <= size <= sizes[left] - MIN_LEAF_SIZE:
                total = float(training_residuals @ moved[:n]) + size * values[left]
                children = (sizes[left] - size, sums[left] - total), (size, total)
                new_nodes = [*nodes, 2 * nodes[left] + 1]
                new_nodes[left] *= 2
                log_odds = _compute_split_log_odds(new_nodes, nodes[left], children, variances)
                if math.log1p(-acceptance_draw) < log_odds:
                    indices[moved] = len(nodes)
                    self.nodes, (sizes[left], sums[left]) = new_nodes, children[0]
                    sizes.append(size)
                    sums.append(total)
                    values.append(values[left])
        else:
            candidates = _list_mergeable_nodes(nodes)
            parent = candidates[int(node_draw * len(candidates))]
            left, right = nodes.index(2 * parent), nodes.index(2 * parent + 1)
            children = (sizes[left], sums[left]), (sizes[right], sums[right])
            log_odds = _compute_split_log_odds(nodes, parent, children, variances)
            if math.log1p(-acceptance_draw) < -log_odds:
                moved = indices == right
                residuals[moved] += values[right] - values[left]
                indices[moved] = left
                indices -= indices > right
                nodes[left] = parent
                sizes[left] += sizes[right]
                sums[left] += sums[right]
                del nodes[right], sizes[right], sums[right], values[right]

        noise_variance, leaf_variance = variances
        changes = []
        for leaf, size in enumerate(sizes):
            variance = 1 / (size / noise_variance + 1 / leaf_variance)
            mean = variance * sums[leaf] / noise_variance
            value = mean + math.sqrt(variance) * generator.standard_normal()
            changes.append(values[leaf] - value)
            values[leaf] = value
        residuals += np.array(changes)[indices]


def _list_mergeable_nodes(leaves: list[int]) -> list[int]:
    return [leaf // 2 for leaf in leaves if leaf % 2 == 0 and leaf + 1 in leaves]


def _compute_split_log_odds(
    leaves: list[int],
    parent: int,
    children: tuple[tuple[int, float], tuple[int, float]],
    variances: tuple[float, float],
) -> float:
    """The log Metropolis-Hastings ratio for the split of `parent` that gives `leaves`."""
    (left_size, left_sum), (right_size, right_sum) = children
    noise_variance, leaf_variance = variances
    ratio = noise_variance / leaf_variance
    left, right, merged = left_size + ratio, right_size + ratio, left_size + right_size + ratio
    fit = left_sum**2 / left + right_sum**2 / right - (left_sum + right_sum) ** 2 / merged
    likelihood = fit / (2 * noise_variance) + math.log(ratio * merged / (left * right)) / 2
    level = parent.bit_length()
    split, child_split = SPLIT_PRIOR_BASE / level**2, SPLIT_PRIOR_BASE / (level + 1) ** 2
    prior = split * (1 - child_split) ** 2 / (1 - split)
    # A tree with one leaf always proposes a split, and any other does so half of the time.
    proposal = 0.5 if parent == 1 else (len(leaves) - 1) / len(_list_mergeable_nodes(leaves))
    return likelihood + math.log(prior * proposal)


def _compute_cutpoints(column: np.ndarray) -> np.ndarray:
    distinct = np.unique(column)
    if len(distinct) >= MAX_CUTPOINTS:
        return np.linspace(distinct[0], distinct[-1], MAX_CUTPOINTS + 2)[1:-1]
    return (distinct[:-1] + distinct[1:]) / 2


def _estimate_noise_variance(X: np.ndarray, centered_y: np.ndarray) -> float:
    """The residual variance of least squares, or the variance of y if that fit is saturated."""
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    coefficients, _, rank, _ = np.linalg.lstsq(X, centered_y)
    if (residual_df := len(X) - rank - 1) < 1:
        return float(centered_y.var(ddof=1))
    return float(np.sum((centered_y - X @ coefficients) ** 2) / residual_df)


def run_chain(
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    tree_count: int,
    burn_in_count: int,
    draw_count: int,
    seed: int,
) -> np.ndarray:
    """The posterior mean at each test row. No column of `X_train` may be constant."""
    generator, n = np.random.default_rng(seed), len(y_train)
    columns = np.ascontiguousarray(np.vstack([X_train, X_test]).T)
    cutpoints = [_compute_cutpoints(column) for column in X_train.T]
    # Test rows have a response of 0, so their residuals are the negated predictions.
    residuals = np.concatenate([y_train - y_train.mean(), np.zeros(len(X_test))])
    leaf_variance = float(np.ptp(y_train)) ** 2 / (16 * tree_count)
    noise_variance = _estimate_noise_variance(X_train, residuals[:n])
    prior_sum_of_squares = noise_variance * VARIANCE_PRIOR_CHI2
    trees = [Tree(n, len(residuals)) for _ in range(tree_count)]
    prediction_sum = np.zeros(len(X_test))
    for iteration in range(burn_in_count + draw_count):
        draws = generator.random((tree_count, 5)).tolist()
        variances = noise_variance, leaf_variance
        for tree, (column_draw, cutpoint_draw, *uniforms) in zip(trees, draws, strict=True):
            column = int(column_draw * len(columns))
            cutpoint = cutpoints[column][int(cutpoint_draw * len(cutpoints[column]))]
            tree.update(residuals, columns[column] >= cutpoint, uniforms, variances, generator)
        sum_of_squares = prior_sum_of_squares + float(residuals[:n] @ residuals[:n])
        noise_variance = sum_of_squares / generator.chisquare(VARIANCE_PRIOR_DF + n)
        if iteration >= burn_in_count:
            prediction_sum -= residuals[n:]
    return y_train.mean() + prediction_sum / draw_count
