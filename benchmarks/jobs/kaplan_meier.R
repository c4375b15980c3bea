library(survival)

run_r <- function(X, y, folds, data) {
  set.seed(1)
  survival <- replicate(200, {
    rows <- sample(length(y), replace = TRUE)
    curve <- survfit(Surv(y[rows], X[rows, "status"]) ~ 1)
    c(1, curve$surv)[findInterval(c(6, 12, 24, 36, 48), curve$time) + 1]
  })
  apply(survival, 1, sd)
}
