library(tree)

run_r <- function(X, y, folds, data) {
  fit <- tree(factor(y) ~ ., data, model = TRUE)
  path <- cv.tree(fit, rand = folds, FUN = prune.misclass)
  c(max(path$size), min(path$dev))
}
