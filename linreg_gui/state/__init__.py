"""The open document and all else that outlives a window. It has no Qt."""
