"""What a model may do in its turn. Each module gives its `options` for the menu."""
