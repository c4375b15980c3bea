run_r <- function(X, y, folds, data) {
  png(tempfile(), 1100, 1100)
  pairs(X)
  dev.off()
  NULL
}
