import django.db.models.deletion
from django.db import migrations, models

import deliberation.models.deliberation
import deliberation.models.people
import elections.models.election


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("elections", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("video_link", models.URLField(blank=True, max_length=500)),
            ],
            options={
                "ordering": ["stage__position", "number"],
            },
        ),
        migrations.CreateModel(
            name="Deliberation",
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
                ("introduction", models.TextField(blank=True)),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("draft", "Being set up"),
                            ("lobby", "People are gathering"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                        ],
                        default="draft",
                        max_length=16,
                    ),
                ),
                ("grouping", models.CharField(default="golfer", max_length=32)),
                ("room_size", models.PositiveIntegerField(default=8)),
                ("mix_by", models.JSONField(blank=True, default=list)),
                ("mix_by_opinion", models.BooleanField(default=False)),
                (
                    "seed",
                    models.PositiveIntegerField(default=deliberation.models.deliberation.new_seed),
                ),
                (
                    "ratings",
                    models.CharField(
                        choices=[
                            ("private", "Each person sees only their own ratings"),
                            ("shared", "People see the ratings of the others in their room"),
                        ],
                        default="private",
                        max_length=8,
                    ),
                ),
                ("turn_seconds", models.PositiveIntegerField(default=90)),
                ("video_link", models.URLField(blank=True, max_length=500)),
                (
                    "contest",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="elections.contest",
                    ),
                ),
                (
                    "election",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliberation",
                        to="elections.election",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=64)),
                (
                    "secret",
                    models.CharField(default=deliberation.models.people.new_secret, max_length=32),
                ),
                ("name", models.CharField(max_length=60)),
                ("traits", models.JSONField(blank=True, default=dict)),
                ("seen_at", models.DateTimeField(blank=True, null=True)),
                ("has_left", models.BooleanField(default=False)),
                ("muted", models.BooleanField(default=False)),
                (
                    "deliberation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="deliberation.deliberation",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("opening_poll", "Opening poll"),
                            ("round", "Talk in small groups"),
                            ("plenary", "Everyone together"),
                            ("closing_poll", "Closing poll"),
                        ],
                        max_length=16,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                ("agenda", models.TextField(blank=True)),
                ("minutes", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("current", "Current"), ("done", "Done")],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ends_at", models.DateTimeField(blank=True, null=True)),
                ("option_keys", models.JSONField(blank=True, default=list)),
                (
                    "deliberation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="deliberation.deliberation",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attended", models.BooleanField(default=False)),
                ("given_up", models.BooleanField(default=False)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="deliberation.participant",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="deliberation.room",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="deliberation.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="room",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rooms",
                to="deliberation.stage",
            ),
        ),
        migrations.CreateModel(
            name="PollAnswer",
            fields=[
                (
                    "key",
                    models.CharField(
                        default=deliberation.models.people.new_secret,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("pseudonym", models.CharField(max_length=16)),
                ("approved", models.JSONField()),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="deliberation.stage",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                fields=("deliberation", "subject"), name="one_way_in_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "current")),
                fields=("deliberation",),
                name="one_current_stage",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("given_up", False)),
                fields=("stage", "participant"),
                name="one_seat_each",
            ),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.UniqueConstraint(fields=("stage", "number"), name="room_numbers"),
        ),
        migrations.AddConstraint(
            model_name="pollanswer",
            constraint=models.UniqueConstraint(
                fields=("stage", "pseudonym"), name="one_answer_to_a_poll"
            ),
        ),
    ]
