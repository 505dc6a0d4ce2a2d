"""Resolution of a described move to a legal one."""
