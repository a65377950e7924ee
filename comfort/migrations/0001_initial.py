import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import comfort.models.buildings
import comfort.models.occupants
import foundation.languages.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0002_organisation_look_alter_invitation_role_and_more"),
        ("jobs", "0002_alter_job_organisation"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Building",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("translations", models.JSONField(blank=True, default=dict)),
                (
                    "key",
                    models.CharField(
                        default=comfort.models.buildings.new_key, max_length=12, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("timezone", models.CharField(max_length=64)),
                (
                    "unit",
                    models.CharField(choices=[("C", "°C"), ("F", "°F")], default="C", max_length=1),
                ),
                ("open_days", models.JSONField(default=comfort.models.buildings.weekdays)),
                ("opens", models.PositiveSmallIntegerField(default=8)),
                ("closes", models.PositiveSmallIntegerField(default=18)),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="buildings",
                        to="access.organisation",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
            bases=(foundation.languages.models.Translated, models.Model),
        ),
        migrations.CreateModel(
            name="Occupant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=comfort.models.occupants.new_secret, max_length=32, unique=True
                    ),
                ),
                (
                    "unit",
                    models.CharField(choices=[("C", "°C"), ("F", "°F")], default="C", max_length=1),
                ),
                ("days", models.JSONField(blank=True, default=list)),
                ("arrives", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("leaves", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("temperatures", models.JSONField(blank=True, default=dict)),
                ("ventilation", models.JSONField(blank=True, default=dict)),
                ("ranking", models.JSONField(blank=True, default=list)),
                ("asks_a_week", models.PositiveSmallIntegerField(default=0)),
                ("has_priority", models.BooleanField(default=False)),
                ("code_hash", models.CharField(blank=True, db_index=True, max_length=64)),
                ("code_expires_at", models.DateTimeField(blank=True, null=True)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("email_is_confirmed", models.BooleanField(default=False)),
                ("language", models.CharField(default="en-gb", max_length=16)),
                ("seen_on", models.DateField(default=django.utils.timezone.localdate)),
                ("is_new", models.BooleanField(default=False)),
                ("weight", models.FloatField(default=1)),
                (
                    "building",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occupants",
                        to="comfort.building",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ask",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "occupant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="asks",
                        to="comfort.occupant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("read_at", models.DateTimeField()),
                ("wishes", models.JSONField(default=dict)),
                ("basis", models.JSONField(default=list)),
                ("zones", models.JSONField(default=dict)),
                ("frontier", models.JSONField(default=list)),
                (
                    "building",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plans",
                        to="comfort.building",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("price", models.FloatField(blank=True, null=True)),
                ("outside_low", models.FloatField(default=6)),
                ("outside_high", models.FloatField(default=14)),
                (
                    "building",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="policy",
                        to="comfort.building",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Simulation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=12)),
                ("settings", models.JSONField()),
                ("crowd", models.TextField(blank=True)),
                ("report", models.JSONField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "building",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="simulations",
                        to="comfort.building",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("may_post", models.BooleanField(default=False)),
                ("may_read", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("used_on", models.DateField(null=True)),
                (
                    "building",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="comfort.building",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("checking", "Being checked"),
                            ("asking", "Needs your answer"),
                            ("checked", "Ready to add"),
                            ("storing", "Being added"),
                            ("stored", "Added"),
                            ("removing", "Being taken out"),
                        ],
                        default="checking",
                        max_length=10,
                    ),
                ),
                ("answers", models.JSONField(default=dict)),
                ("question", models.JSONField(default=dict)),
                ("preview", models.JSONField(default=dict)),
                (
                    "building",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="comfort.building",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Zone",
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
                        default=comfort.models.buildings.new_key, max_length=12, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("area", models.FloatField(default=100)),
                ("lowest", models.FloatField(default=18)),
                ("highest", models.FloatField(default=27)),
                (
                    "building",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="zones",
                        to="comfort.building",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hour", models.DateTimeField()),
                ("at", models.DateTimeField()),
                (
                    "preference",
                    models.SmallIntegerField(
                        choices=[(-1, "Warmer"), (0, "No change"), (1, "Cooler")]
                    ),
                ),
                ("content", models.BooleanField(blank=True, null=True)),
                (
                    "occupant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="comfort.occupant",
                    ),
                ),
                (
                    "zone",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="comfort.zone",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "zone", "at", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("at", models.DateTimeField()),
                ("temperature", models.FloatField()),
                ("humidity", models.FloatField(blank=True, null=True)),
                ("carbon_dioxide", models.FloatField(blank=True, null=True)),
                ("upload_id", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "zone",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="readings",
                        to="comfort.zone",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="occupant",
            name="zone",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="regulars",
                to="comfort.zone",
            ),
        ),
        migrations.AddConstraint(
            model_name="building",
            constraint=models.CheckConstraint(
                condition=models.Q(("closes__lte", 24), ("opens__lt", models.F("closes"))),
                name="building_opens_first",
            ),
        ),
        migrations.AddConstraint(
            model_name="plan",
            constraint=models.UniqueConstraint(fields=("building", "day"), name="one_plan_a_day"),
        ),
        migrations.AddConstraint(
            model_name="simulation",
            constraint=models.UniqueConstraint(
                fields=("building", "key"), name="one_comfort_simulation"
            ),
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.UniqueConstraint(
                fields=("building", "name"), name="token_names_differ"
            ),
        ),
        migrations.AddConstraint(
            model_name="zone",
            constraint=models.UniqueConstraint(
                fields=("building", "name"), name="zone_names_differ"
            ),
        ),
        migrations.AddConstraint(
            model_name="zone",
            constraint=models.CheckConstraint(
                condition=models.Q(("lowest__lte", models.F("highest"))),
                name="safe_limits_in_order",
            ),
        ),
        migrations.AddIndex(
            model_name="vote",
            index=models.Index(fields=["zone", "hour"], name="votes_by_zone"),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(
                fields=("occupant", "hour"), name="one_vote_an_hour"
            ),
        ),
        migrations.AddConstraint(
            model_name="occupant",
            constraint=models.UniqueConstraint(
                fields=("building", "user"), name="one_occupant_an_account"
            ),
        ),
    ]
