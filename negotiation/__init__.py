"""Stating preferences, mediation and negotiation."""
