library(gbm)

run_r <- function(X, y, folds, data) {
  train <- folds == 1
  sapply(c(0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1), function(shrinkage) {
    fit <- gbm(y ~ ., "gaussian", data[train, ], n.trees = 1000, shrinkage = shrinkage,
               bag.fraction = 1)
    mean((y[!train] - predict(fit, data[!train, ], n.trees = 1000))^2)
  })
}
