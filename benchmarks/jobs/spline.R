run_r <- function(X, y, folds, data) {
  fixed <- smooth.spline(X[, 1], y, df = 16, all.knots = TRUE)
  # R warns whenever cv = TRUE meets tied values of x.
  selected <- suppressWarnings(smooth.spline(X[, 1], y, cv = TRUE, all.knots = TRUE))
  c(predict(fixed, 5 * 1:5)$y, predict(selected, 5 * 1:5)$y)
}
