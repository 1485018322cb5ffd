"""The play screen, and the parts of it that the replay, the GM and the players' window share."""
