import django.db.models.deletion
from django.db import migrations, models

import negotiation.models.cases


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=negotiation.models.cases.new_key, max_length=12, unique=True
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("contract", "A deal between two, with a mediator"),
                            ("bargaining", "Offers back and forth"),
                            ("choice", "One choice for many"),
                            ("division", "Sharing out goods"),
                        ],
                        max_length=16,
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("draft", "Being set up"),
                            ("stating", "People are saying what they want"),
                            ("settling", "Looking for agreement"),
                            ("agreed", "Agreed"),
                            ("ended", "Ended without agreement"),
                        ],
                        default="draft",
                        max_length=16,
                    ),
                ),
                ("issues", models.JSONField(blank=True, default=list)),
                ("terms", models.JSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("has_begun", models.BooleanField(default=False)),
                ("is_erased", models.BooleanField(default=False)),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="access.organisation",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Party",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("is_simulated", models.BooleanField(default=False)),
                (
                    "secret",
                    models.CharField(default=negotiation.models.cases.new_secret, max_length=32),
                ),
                ("claimed_at", models.DateTimeField(blank=True, null=True)),
                ("claimed_by", models.CharField(blank=True, max_length=64)),
                ("draft", models.JSONField(blank=True, default=dict)),
                ("stated", models.JSONField(blank=True, null=True)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parties",
                        to="negotiation.case",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
