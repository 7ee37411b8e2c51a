"""`build`: from a corpus's files to a saved model, in this process or on a cluster."""
