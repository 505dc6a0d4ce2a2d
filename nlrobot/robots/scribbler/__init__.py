"""The Scribbler driver, built on myro."""
