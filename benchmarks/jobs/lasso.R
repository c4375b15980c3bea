library(glmnet)

run_r <- function(X, y, folds, data) {
  cv.glmnet(X, y, lambda = 10^seq(2.5, -1.5, length.out = 100), foldid = folds)$cvm
}
