"""What a figure may do in its turn. Each module gives its options, the `VERBS` that begin their ids, and candidates."""
