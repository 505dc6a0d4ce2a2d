"""Options, exit codes and helpers that several subcommands share."""
