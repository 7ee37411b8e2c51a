"""Settings are scored and chosen here, on development data alone."""
