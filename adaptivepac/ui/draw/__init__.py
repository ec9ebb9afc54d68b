"""Everything that puts pixels on the page."""
