# The spurious-regression detector on forecast's own tsCV, rwf and tslm (forecast 8.14 or later).
# This is the reference for pyforecastcv's functions of the same names.

linRegCV <- function(y, h, xreg, newxreg) {
  as_columns <- function(rows) {
    columns <- as.data.frame(matrix(as.numeric(rows), ncol = NCOL(xreg)))
    stats::setNames(columns, paste0("x", seq_along(columns)))
  }
  training <- data.frame(y = y, as_columns(xreg))
  model <- stats::reformulate(names(training)[-1], response = "y")
  forecast::forecast(forecast::tslm(model, data = training), newdata = as_columns(newxreg))
}

detectSpuriousRegCV <- function(y, h = 1, xreg, initial = 20) {
  rows <- seq_len(min(NROW(y), NROW(xreg)))
  y <- stats::ts(as.numeric(y)[rows])
  xreg <- matrix(as.numeric(as.matrix(xreg)), ncol = NCOL(xreg))[rows, , drop = FALSE]
  regression <- forecast::tsCV(y, linRegCV, h = h, xreg = xreg, initial = initial)
  walk <- forecast::tsCV(y, forecast::rwf, h = h, initial = initial, drift = TRUE)
  errors <- lapply(list(lm = regression, naive = walk), matrix, ncol = h)

  # Both are scored on the same cells, and only at origins whose whole horizon lies in the data.
  scored <- !is.na(errors$lm) & !is.na(errors$naive) & rows + h <= length(rows)
  mse <- vapply(errors, function(cells) mean(cells[scored]^2), numeric(1))
  list(
    CV_MSE_lm = mse[["lm"]],
    CV_MSE_naive = mse[["naive"]],
    SpuriousRegression = mse[["lm"]] > mse[["naive"]],
    errors_lm = drop(replace(errors$lm, !scored, NA)),
    errors_naive = drop(replace(errors$naive, !scored, NA))
  )
}
