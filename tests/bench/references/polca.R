# Rscript polca.R CSV K STARTS: fits poLCA to all columns but the last, and prints the best fit as JSON.
suppressMessages(library(poLCA))
arguments <- commandArgs(trailingOnly = TRUE)
cells <- read.csv(arguments[1], colClasses = "character", na.strings = "?")
codes <- as.data.frame(lapply(cells[-ncol(cells)], function(column) as.integer(factor(column))))
codes <- codes[sapply(codes, max, na.rm = TRUE) > 1]
formula <- as.formula(sprintf("cbind(%s) ~ 1", paste(names(codes), collapse = ",")))
set.seed(1)
seconds <- system.time(
  fit <- poLCA(formula, codes, nclass = as.integer(arguments[2]), nrep = as.integer(arguments[3]),
               na.rm = FALSE, calc.se = FALSE, verbose = FALSE)
)[["user.self"]]
cat(sprintf('{"ms": %.0f, "logLikelihood": %.6f, "bic": %.6f, "version": "poLCA %s"}\n',
            1000 * seconds, fit$llik, fit$bic, packageVersion("poLCA")))
