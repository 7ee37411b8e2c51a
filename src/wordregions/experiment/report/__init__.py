"""Tables, figures and provenance of a run."""
