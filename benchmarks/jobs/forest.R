library(randomForest)

run_r <- function(X, y, folds, data) {
  set.seed(1)
  train <- folds == 1
  fit <- randomForest(X[train, ], y[train], ntree = 500, mtry = 6)
  c(mean((y[!train] - predict(fit, X[!train, ]))^2), mean((y[train] - fit$predicted)^2))
}
