library(boot)

run_r <- function(X, y, folds, data) {
  sapply(1:10, function(degree) {
    model <- as.formula(sprintf("y ~ poly(horsepower, %d)", degree))
    cv.glm(data, glm(model, data = data))$delta[1]
  })
}
