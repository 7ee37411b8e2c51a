"""Save and open a model. docs/how-it-works/format.md specifies the folder."""
