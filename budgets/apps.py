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
        review.register()
        personal_data.register()
        delivery.register()
