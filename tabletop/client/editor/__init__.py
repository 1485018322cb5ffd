"""The map editor. Edits are pure functions on a `Board`; tools and panels only choose which to apply."""
