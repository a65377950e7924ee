from django.apps import AppConfig


class NegotiationConfig(AppConfig):
    name = "negotiation"

    def ready(self) -> None:
        from foundation.access import audit
        from negotiation import sentences

        audit.describe(sentences.SENTENCES)
