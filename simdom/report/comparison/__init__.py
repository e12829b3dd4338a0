"""The report on a comparison or a sweep."""
