run_r <- function(X, y, folds, data) {
  # The R lab calls t.test per permutation and gene. This is the lesson's matrix product instead.
  n <- length(y)
  n_x <- sum(y)
  centred <- sweep(X, 2, colMeans(X))
  compute_absolute_t <- function(is_first_group) {
    differences <- crossprod(centred, is_first_group) * (1 / n_x + 1 / (n - n_x))
    within_squares <- colSums(centred^2) - differences^2 * n_x * (n - n_x) / n
    abs(differences) / sqrt(within_squares / (n - 2) * (1 / n_x + 1 / (n - n_x)))
  }
  set.seed(1)
  permuted_t <- compute_absolute_t(replicate(1000, order(sample(n)) <= n_x))
  observed_t <- compute_absolute_t(y)
  sapply(c(2, 2.5, 3), function(cutoff) sum(permuted_t >= cutoff) / 1000 / sum(observed_t >= cutoff))
}
