library(e1071)

run_r <- function(X, y, folds, data) {
  # tune() draws its own folds, so this is its loop and refit on the given ones.
  y <- factor(y)
  fit_svm <- function(rows, cost) {
    svm(X[rows, ], y[rows], cost = cost, tolerance = 1e-6, fitted = FALSE)
  }
  costs <- c(0.01, 0.03, 0.1, 0.3, 1, 3, 10)
  accuracies <- sapply(costs, function(cost) mean(sapply(1:10, function(fold) {
    mean(predict(fit_svm(folds != fold, cost), X[folds == fold, ]) == y[folds == fold])
  })))
  fit_svm(seq_along(y), costs[which.max(accuracies)])
  accuracies
}
