library(leaps)

run_r <- function(X, y, folds, data) {
  summary(regsubsets(X, y, nvmax = ncol(X), method = "exhaustive"))$rss
}
