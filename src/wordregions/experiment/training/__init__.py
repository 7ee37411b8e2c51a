"""Learn the adapters that ship."""
