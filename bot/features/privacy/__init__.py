"""What is stored about a person or a server: showing, exporting, erasing and forgetting it."""
