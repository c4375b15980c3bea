library(BART)

run_r <- function(X, y, folds, data) {
  train <- folds == 1
  chains <- sapply(1:2, function(seed) {
    set.seed(seed)
    wbart(X[train, ], y[train], X[!train, ], ntree = 200, nskip = 100, ndpost = 500)$yhat.test.mean
  })
  sqrt(mean((y[!train] - rowMeans(chains))^2))
}
