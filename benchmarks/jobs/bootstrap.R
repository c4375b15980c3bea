library(boot)

run_r <- function(X, y, folds, data) {
  set.seed(1)
  fit_line <- function(data, rows) coef(lm(y ~ horsepower, data, subset = rows))
  apply(boot(data, fit_line, 1000)$t, 2, sd)
}
