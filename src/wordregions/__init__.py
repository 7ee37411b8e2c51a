"""Word senses from a corpus: clusters of a word's contextual vectors."""

import lazy_loader

# __init__.pyi lists the public names. Each is imported on first use, so a look-up loads little.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
