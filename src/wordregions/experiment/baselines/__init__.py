"""Systems that use no regions, for comparison."""
