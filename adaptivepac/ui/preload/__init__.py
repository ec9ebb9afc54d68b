"""Gets the compiled game ready behind the menu."""
