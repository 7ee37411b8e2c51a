"""Save and open a model. docs/format.md specifies the folder."""
