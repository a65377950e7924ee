"""How the policies are learned. Nothing here is needed to drive with them."""
