"""A seeded chaos run: many games under many faults, and then a check that nothing was lost."""
