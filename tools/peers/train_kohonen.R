# Trains a square SOM with the kohonen package, and prints samples per CPU second and the quantization error as JSON.
# The package trains whole epochs, so STEP_COUNT is rounded to a multiple of the sample count.

arguments <- commandArgs(trailingOnly = TRUE)
if (length(arguments) != 3) stop("usage: train_kohonen.R SAMPLES_CSV WEIGHTS_CSV STEP_COUNT")

read_matrix <- function(path) as.matrix(read.csv(path, colClasses = "numeric"))
get_cpu_seconds <- function() sum(proc.time()[c("user.self", "sys.self")])

samples <- read_matrix(arguments[1])
initial_weights <- read_matrix(arguments[2])
epoch_count <- max(1, round(as.numeric(arguments[3]) / nrow(samples)))
side <- sqrt(nrow(initial_weights))

# Time only the compiled training loop. Before calling it, som() builds a table of all pairwise lattice distances.
training_seconds <- NA
train_online <- getFromNamespace("RcppSupersom", "kohonen")
assignInNamespace("RcppSupersom", ns = "kohonen", value = function(...) {
  list(...) # evaluates the lazy arguments before the timer starts
  start_time <- get_cpu_seconds()
  result <- train_online(...)
  training_seconds <<- get_cpu_seconds() - start_time
  result
})

library(kohonen)
set.seed(1)
model <- som(
  samples,
  grid = somgrid(side, side, topo = "rectangular", neighbourhood.fct = "gaussian"),
  init = initial_weights,
  rlen = epoch_count,
  alpha = c(0.5, 0.01),
  radius = c(side / 2, 1),
  mode = "online"
)

residuals <- samples - getCodes(model)[model$unit.classif, ]
cat(sprintf(
  '{"program": "kohonen", "samples_per_second": %.0f, "quantization_error": %g}\n',
  epoch_count * nrow(samples) / training_seconds,
  mean(sqrt(rowSums(residuals^2)))
))
