run_r <- function(X, y, folds, data) {
  is_missing <- is.na(X)
  observed <- X[!is_missing]
  mean_square <- mean(observed^2)
  column_means <- matrix(colMeans(X, na.rm = TRUE), nrow(X), ncol(X), byrow = TRUE)
  sapply(1:8, function(rank) {
    filled <- X
    filled[is_missing] <- column_means[is_missing]
    error <- mean((observed - column_means[!is_missing])^2)
    for (iteration in 1:100) {
      factors <- svd(filled, rank, rank)
      approximation <- factors$u %*% (factors$d[1:rank] * t(factors$v))
      filled[is_missing] <- approximation[is_missing]
      previous_error <- error
      error <- mean((observed - approximation[!is_missing])^2)
      if ((previous_error - error) / mean_square <= 1e-7) break
    }
    error
  })
}
