import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import elections.models.election
import elections.models.series
import foundation.languages.models


class Migration(migrations.Migration):
    dependencies = [
        ("access", "0002_organisation_look_alter_invitation_role_and_more"),
        ("elections", "0001_initial"),
        ("jobs", "0002_alter_job_organisation"),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="translations",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="election",
            name="host_address",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="election",
            name="translations",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="option",
            name="translations",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="voter",
            name="traits",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="voter",
            name="wants_mail",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.CreateModel(
            name="Series",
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
                        default=elections.models.election.new_key, max_length=32, unique=True
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                ("rule", models.CharField(max_length=16)),
                ("is_named", models.BooleanField(default=False)),
                ("features", models.JSONField(blank=True, default=list)),
                ("opens_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("closes_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("repeat_days", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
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
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="series",
                        to="access.organisation",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
            bases=(foundation.languages.models.Translated, models.Model),
        ),
        migrations.CreateModel(
            name="SeriesMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("weight", models.PositiveIntegerField(default=1)),
                (
                    "secret",
                    models.CharField(default=elections.models.series.new_secret, max_length=32),
                ),
                ("mailed_at", models.DateTimeField(blank=True, null=True)),
                ("claimed_at", models.DateTimeField(blank=True, null=True)),
                ("claimed_by", models.CharField(blank=True, max_length=64)),
                ("has_left", models.BooleanField(default=False)),
                ("is_erased", models.BooleanField(default=False)),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="elections.series",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SeriesOption",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("features", models.JSONField(blank=True, default=dict)),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="options",
                        to="elections.series",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SeriesRound",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("title", models.CharField(blank=True, max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("open", "Open"),
                            ("closed", "Closed"),
                            ("decided", "Decided"),
                        ],
                        default="draft",
                        max_length=8,
                    ),
                ),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("account", models.JSONField(blank=True, default=dict)),
                (
                    "majority_winner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="elections.seriesoption",
                    ),
                ),
                (
                    "options",
                    models.ManyToManyField(related_name="rounds", to="elections.seriesoption"),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="elections.series",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="wins",
                        to="elections.seriesoption",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Approval",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("options", models.JSONField(blank=True, default=list)),
                ("weight", models.PositiveIntegerField(default=1)),
                ("by_model", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="approvals",
                        to="elections.seriesmember",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="approvals",
                        to="elections.seriesround",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Taste",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answers", models.JSONField(blank=True, default=list)),
                ("weights", models.JSONField(blank=True, default=dict)),
                ("approves", models.CharField(blank=True, max_length=16)),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="taste",
                        to="elections.seriesmember",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="seriesoption",
            constraint=models.UniqueConstraint(
                fields=("series", "name"), name="series_option_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="seriesround",
            constraint=models.UniqueConstraint(
                fields=("series", "number"), name="series_round_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="approval",
            constraint=models.UniqueConstraint(fields=("round", "member"), name="approval_once"),
        ),
    ]
