library(gam)

run_r <- function(X, y, folds, data) {
  fit <- gam(y ~ s(lstat, 4) + s(rm, 4) + s(dis, 4) + ptratio + chas, data = data)
  c(deviance(fit), fitted(fit)[1:20])
}
