run_r <- function(X, y, folds, data) {
  set.seed(1)
  # On large tables, R warns about each start that reaches an iteration limit.
  sapply(2:6, function(K) suppressWarnings(kmeans(X, K, nstart = 50))$tot.withinss)
}
