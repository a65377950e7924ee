"""The pages and the command that answer “why not?” about a plan."""
