"""Maps, encounters, parties, saves and Universal VTT, to and from disk."""
