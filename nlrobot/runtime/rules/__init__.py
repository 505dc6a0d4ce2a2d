"""The rule table, and static analysis of rule conditions."""
