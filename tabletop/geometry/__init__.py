"""Contact, range, sight, cover, support and routes."""
