import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import elections.models.election
import studies.models.study


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0002_organisation_look_alter_invitation_role_and_more"),
        ("deliberation", "0001_initial"),
        ("driving", "0001_initial"),
        ("jobs", "0002_alter_job_organisation"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("real", "People"),
                            ("simulated", "Bots"),
                            ("preview", "Previews"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=elections.models.election.new_key, max_length=12, unique=True
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=studies.models.study.new_secret, max_length=32, unique=True
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Taking part"),
                            ("completed", "Completed"),
                            ("dropped", "Dropped out"),
                            ("declined", "Did not consent"),
                            ("screened_out", "Screened out"),
                            ("over_quota", "Quota was full"),
                            ("withdrawn", "Withdrew"),
                        ],
                        default="active",
                        max_length=16,
                    ),
                ),
                ("arm", models.CharField(blank=True, max_length=40)),
                ("orders", models.JSONField(blank=True, default=dict)),
                ("assigned_at", models.DateTimeField(blank=True, null=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PaymentList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("link", "Anyone with the link"),
                            ("code", "One-time codes"),
                            ("prolific", "Prolific"),
                            ("mturk", "Amazon Mechanical Turk"),
                            ("cloudresearch", "CloudResearch Connect"),
                            ("sona", "SONA"),
                            ("other", "Another panel"),
                        ],
                        max_length=16,
                    ),
                ),
                ("currency", models.CharField(max_length=3)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("paid_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("link", "Anyone with the link"),
                            ("code", "One-time codes"),
                            ("prolific", "Prolific"),
                            ("mturk", "Amazon Mechanical Turk"),
                            ("cloudresearch", "CloudResearch Connect"),
                            ("sona", "SONA"),
                            ("other", "Another panel"),
                        ],
                        max_length=16,
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("reference", models.CharField(blank=True, max_length=100)),
                ("submission", models.CharField(blank=True, max_length=100)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("active", "Taking part"),
                            ("completed", "Completed"),
                            ("dropped", "Dropped out"),
                            ("declined", "Did not consent"),
                            ("screened_out", "Screened out"),
                            ("over_quota", "Quota was full"),
                            ("withdrawn", "Withdrew"),
                        ],
                        max_length=16,
                    ),
                ),
                ("fee_cents", models.PositiveBigIntegerField(default=0)),
                ("bonus_cents", models.PositiveBigIntegerField(default=0)),
                ("currency", models.CharField(blank=True, max_length=3)),
                (
                    "participant",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entry",
                        to="studies.participant",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PaymentLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("active", "Taking part"),
                            ("completed", "Completed"),
                            ("dropped", "Dropped out"),
                            ("declined", "Did not consent"),
                            ("screened_out", "Screened out"),
                            ("over_quota", "Quota was full"),
                            ("withdrawn", "Withdrew"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reward_cents", models.PositiveBigIntegerField()),
                ("extra_cents", models.PositiveBigIntegerField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="studies.entry",
                    ),
                ),
                (
                    "payment_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="studies.paymentlist",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Study",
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
                        default=elections.models.election.new_key, max_length=12, unique=True
                    ),
                ),
                ("title", models.CharField(max_length=500)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("open", "Open"),
                            ("paused", "Paused"),
                            ("closed", "Closed"),
                        ],
                        default="draft",
                        max_length=8,
                    ),
                ),
                ("draft", models.JSONField()),
                ("seed", models.CharField(default=studies.models.study.new_secret, max_length=32)),
                ("board_secret", models.CharField(blank=True, max_length=32)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studies",
                        to="access.organisation",
                    ),
                ),
                (
                    "team",
                    models.ManyToManyField(related_name="studies", to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Recruitment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("link", "Anyone with the link"),
                            ("code", "One-time codes"),
                            ("prolific", "Prolific"),
                            ("mturk", "Amazon Mechanical Turk"),
                            ("cloudresearch", "CloudResearch Connect"),
                            ("sona", "SONA"),
                            ("other", "Another panel"),
                        ],
                        default="link",
                        max_length=16,
                    ),
                ),
                ("total", models.PositiveIntegerField(blank=True, null=True)),
                ("id_parameter", models.SlugField(blank=True, max_length=40)),
                ("completed_code", models.CharField(blank=True, max_length=100)),
                ("completed_url", models.CharField(blank=True, max_length=1000)),
                ("screened_out_code", models.CharField(blank=True, max_length=100)),
                ("screened_out_url", models.CharField(blank=True, max_length=1000)),
                ("over_quota_code", models.CharField(blank=True, max_length=100)),
                ("over_quota_url", models.CharField(blank=True, max_length=1000)),
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recruitment",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pilot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("seed", models.PositiveIntegerField()),
                ("behaviour", models.JSONField()),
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
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pilot",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="paymentlist",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="payment_lists",
                to="studies.study",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participants",
                to="studies.study",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="studies.study",
            ),
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(blank=True, null=True)),
                ("definition", models.TextField()),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="participant",
            name="version",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participants",
                to="studies.version",
            ),
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("real", "People"),
                            ("simulated", "Bots"),
                            ("preview", "Previews"),
                        ],
                        max_length=16,
                    ),
                ),
                ("arm", models.CharField(blank=True, max_length=40)),
                ("page", models.CharField(max_length=82)),
                ("number", models.PositiveIntegerField()),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "members",
                    models.ManyToManyField(related_name="groups", to="studies.participant"),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="groups",
                        to="studies.version",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PageRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("page", models.CharField(max_length=82)),
                ("shown_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("done_at", models.DateTimeField(blank=True, null=True)),
                ("timed_out", models.BooleanField(default=False)),
                ("language", models.CharField(blank=True, max_length=8)),
                ("values", models.JSONField(blank=True, default=dict)),
                ("is_hidden", models.BooleanField(default=False)),
                ("state", models.JSONField(blank=True, default=dict)),
                ("draft", models.TextField(blank=True)),
                ("last_sent", models.JSONField(blank=True, default=dict)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="studies.participant",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("participant", "page"), name="each_page_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="QuotaPlace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("quota", models.CharField(blank=True, max_length=40)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quota_places",
                        to="studies.participant",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("participant", "quota"), name="one_place_in_a_quota"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Rater",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("page", models.CharField(max_length=82)),
                ("ideal", models.JSONField(blank=True, null=True)),
                (
                    "drive",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rater",
                        to="driving.drive",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="raters",
                        to="studies.participant",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("participant", "page"), name="one_drive_a_page")
                ],
            },
        ),
        migrations.CreateModel(
            name="Speaker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("page", models.CharField(max_length=82)),
                ("discussion", models.PositiveIntegerField()),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="speakers",
                        to="studies.participant",
                    ),
                ),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="speaker",
                        to="deliberation.participant",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("participant", "page"), name="one_discussion_a_page"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="paymentlist",
            constraint=models.UniqueConstraint(fields=("study", "number"), name="payment_lists"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("study", "digest"), name="one_entry_each"),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(
                condition=models.Q(("number__isnull", False)),
                fields=("study", "number"),
                name="study_versions",
            ),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(fields=["study", "mode", "status"], name="participant_status"),
        ),
    ]
