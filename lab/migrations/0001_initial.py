import django.db.models.deletion
from django.db import migrations, models

import elections.models.election


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0002_organisation_look_alter_invitation_role_and_more"),
        ("jobs", "0002_alter_job_organisation"),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=12)),
                (
                    "folder",
                    models.CharField(default=elections.models.election.new_key, max_length=12),
                ),
                ("model_name", models.CharField(max_length=20)),
                ("title", models.CharField(blank=True, max_length=100)),
                ("settings", models.JSONField()),
                ("sweeps", models.JSONField(default=list)),
                ("repeats", models.PositiveIntegerField(default=1)),
                ("seed", models.PositiveBigIntegerField(default=0)),
                ("on_example", models.BooleanField(default=True)),
                ("digests", models.JSONField(default=dict)),
                ("version", models.CharField(blank=True, max_length=40)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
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
                        related_name="lab_runs",
                        to="access.organisation",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("values", models.JSONField()),
                ("summary", models.JSONField()),
                ("detail_text", models.TextField()),
                ("lacks_sheets", models.BooleanField(default=False)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="lab.run",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(fields=("organisation", "key"), name="one_lab_run"),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(fields=("run", "number"), name="one_lab_case"),
        ),
    ]
