# Serve the requests of worker_client.py for one job: worker.R jobs/JOB.R

# The format is that of tables.write_table.
read_table <- function(path) {
  connection <- file(path, "rb")
  on.exit(close(connection))
  columns <- strsplit(readLines(connection, 1), "\t")[[1]]
  values <- readBin(connection, "double", file.size(path) / 8, endian = "little")
  matrix(values, ncol = length(columns), dimnames = list(NULL, make.names(columns)))
}

get_cpu_seconds <- function() sum(proc.time()[c("user.self", "sys.self")])

suppressPackageStartupMessages(source(commandArgs(trailingOnly = TRUE)[1]))
requests <- file("stdin", "r")
while (length(request <- readLines(requests, 1))) {
  response <- NULL
  if (startsWith(request, "load ")) {
    table <- read_table(substring(request, 6))
    X <- table[, !colnames(table) %in% c("y", "fold"), drop = FALSE]
    y <- table[, "y"]
    folds <- table[, "fold"] + 1
    data <- data.frame(X, y)
    rm(table)
  } else {
    cpu_start <- get_cpu_seconds()
    elapsed_start <- Sys.time()
    result <- run_r(X, y, folds, data)
    elapsed_seconds <- as.numeric(Sys.time()) - as.numeric(elapsed_start)
    response <- c(elapsed_seconds, get_cpu_seconds() - cpu_start, result)
  }
  cat("\nresponse", sub("^NA$", "nan", sprintf("%.17g", response)), "\n")
  flush(stdout())
}
