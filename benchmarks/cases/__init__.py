"""One module for each area. Each has a `cases()` that yields its Cases."""
