"""From each build's table file to its tables, diagrams and parts list."""
