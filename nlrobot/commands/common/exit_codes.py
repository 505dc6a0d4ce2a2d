"""Process exit codes."""

EXIT_OK, EXIT_FAILURE, EXIT_USAGE, EXIT_LINK_ERROR = 0, 1, 2, 3
