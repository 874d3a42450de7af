# Writes the example data. Run from the project's root: Rscript r_reference/export_datasets.R
datasets <- list(
  ausair = fpp2::ausair, guinearice = fpp2::guinearice, uschange = fpp2::uschange,
  AirPassengers = datasets::AirPassengers
)
for (name in names(datasets)) {
  values <- as.matrix(datasets[[name]])
  header <- if (ncol(values) > 1) colnames(values) else name
  # Seventeen digits bring back the same double.
  rows <- apply(values, 1, function(row) paste(sprintf("%.17g", row), collapse = ","))
  path <- file.path("pyforecastcv", "series", "data", paste0(name, ".csv"))
  writeLines(c(paste(header, collapse = ","), rows), path)
}
