from django.apps import AppConfig


class BudgetsConfig(AppConfig):
    name = "budgets"

    def ready(self) -> None:
        from budgets import delivery, on_site
        from budgets.maps import wiring as maps
        from budgets.proposals import personal_data
        from budgets.review import wiring as review

        on_site.register()
        maps.connect()
        personal_data.register()
        delivery.register()  # First, so that the vote's outcome stands above the review.
        review.register()
