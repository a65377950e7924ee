"""User studies that chain questionnaires and the other apps' pages."""
