"""The pages of a population’s simulated vote."""
