"""Pages: each view parses, authorises, calls one function and renders."""
