from django.db import models
from django.urls import reverse

from foundation.access.models import Organisation
from foundation.languages.models import Translatable


class Logo(models.Model):
    organisation = models.OneToOneField(Organisation, models.CASCADE, related_name="logo")
    content = models.BinaryField()
    content_type = models.CharField(max_length=20)

    def __str__(self) -> str:
        return "Logo"


class Page(Translatable):
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="pages")
    slug = models.SlugField()
    title = models.CharField(max_length=100)
    text = models.TextField()
    in_footer = models.BooleanField(default=True)
    updated_at = models.DateTimeField(auto_now=True)

    TRANSLATED: tuple[str, ...] = ("title", "text")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["organisation", "slug"], name="page_slug_is_unique")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("pages:page", args=[self.organisation.slug, self.slug])
