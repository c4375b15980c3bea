"""Model fitting: numbers in, numbers out, no drawing."""
