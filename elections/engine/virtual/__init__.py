"""Virtual democracy: a model learns a person's taste from pairs, and approves options for them."""
