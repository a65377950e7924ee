import django.db.models.deletion
from django.db import migrations, models

import driving.models.trials


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0002_organisation_look_alter_invitation_role_and_more"),
    ]

    operations = [
        migrations.CreateModel(
            name="Drive",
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
                        default=driving.models.trials.new_key, max_length=32, unique=True
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("walk", "Walk across"),
                            ("watch", "Only watch"),
                            ("text", "Cross in words"),
                        ],
                        default="walk",
                        max_length=5,
                    ),
                ),
                ("scale", models.CharField(max_length=20)),
                ("length", models.PositiveSmallIntegerField()),
                ("seed", models.PositiveBigIntegerField(default=driving.models.trials.new_seed)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "organisation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drives",
                        to="access.organisation",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("walk", "Walk across"),
                            ("watch", "Only watch"),
                            ("text", "Cross in words"),
                        ],
                        max_length=5,
                    ),
                ),
                ("speed_level", models.SmallIntegerField()),
                ("position_level", models.SmallIntegerField()),
                ("steering_level", models.SmallIntegerField()),
                ("seed", models.PositiveBigIntegerField()),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("started", "Not finished"),
                            ("finished", "Finished"),
                            ("broken_off", "Broken off"),
                        ],
                        default="started",
                        max_length=10,
                    ),
                ),
                ("walks", models.TextField(blank=True)),
                ("track", models.JSONField(blank=True, default=list)),
                ("frames", models.JSONField(blank=True, default=list)),
                ("least_distance", models.FloatField(blank=True, null=True)),
                ("outcome", models.CharField(blank=True, max_length=12)),
                ("ratings", models.JSONField(blank=True, null=True)),
                ("answer_ms", models.JSONField(blank=True, default=dict)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("rated_at", models.DateTimeField(blank=True, null=True)),
                (
                    "drive",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trials",
                        to="driving.drive",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("state", "broken_off"), _negated=True),
                        fields=("drive", "number"),
                        name="one_trial_that_counts",
                    )
                ],
            },
        ),
    ]
