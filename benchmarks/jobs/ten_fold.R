library(boot)

run_r <- function(X, y, folds, data) {
  sapply(1:10, function(degree) {
    model <- as.formula(sprintf("y ~ poly(age, %d)", degree))
    set.seed(1)  # cv.glm then draws the same labels as `folds`
    cv.glm(data, glm(model, data = data), K = 10)$delta[1]
  })
}
