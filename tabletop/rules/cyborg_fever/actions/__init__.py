"""What a figure may do in its turn. Each module gives its options, and candidates for bots."""
