"""These modules propose a recipe. They are the only part of reading that guesses."""
