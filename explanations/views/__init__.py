"""Pages that explain a result. They read what jobs have stored, and never count."""
