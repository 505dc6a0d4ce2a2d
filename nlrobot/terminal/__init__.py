"""Terminal front ends for Session: the REPL, scripts and piped input."""
