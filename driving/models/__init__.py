from driving.models.trials import Drive, Mode, Trial

__all__ = ["Drive", "Mode", "Trial"]
