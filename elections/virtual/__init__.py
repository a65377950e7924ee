"""Members' personal models in a series: teaching one, and letting it vote."""
