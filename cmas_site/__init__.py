"""Settings, URLs, the server and the `cmas` command: wiring only."""
