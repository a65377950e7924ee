"""Ask the car: its pages, the stored surveys behind them, and `cmas policy`."""
