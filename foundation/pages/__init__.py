"""An organisation's own site: its logo, colours and pages."""
