"""Keys, gamepads and menus, and the pilots that turn them into moves."""
