"""The frame around the workspaces: menus, opening, saving and exporting."""
