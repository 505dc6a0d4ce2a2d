"""Game rules, search, players and tournaments, with no robot, printing or file output."""
