"""How far a mean of repeated runs may be from the true one."""

import math


def margin(deviation: float, count: int) -> float:
    """Half of Student's 95% interval, from the sample standard deviation of two or more values."""
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 0.975)) * deviation / math.sqrt(count)
