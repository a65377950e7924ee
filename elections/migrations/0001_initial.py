import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import elections.models.election
import elections.models.fields
import elections.models.paper
import elections.models.voters


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0001_initial"),
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Election",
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
                ("title", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                ("timezone", models.CharField(max_length=64)),
                ("currency", models.TextField(blank=True)),
                ("opens_at", models.DateTimeField(blank=True, null=True)),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                ("missed_opening", models.BooleanField(default=False)),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("open", "Open"),
                            ("paused", "Paused"),
                            ("closed", "Closed"),
                            ("published", "Published"),
                            ("annulled", "Annulled"),
                        ],
                        default="draft",
                        max_length=16,
                    ),
                ),
                ("uploaded", models.BooleanField(default=False)),
                ("seed", models.TextField(blank=True)),
                (
                    "district_rule",
                    models.CharField(
                        choices=[
                            ("home", "Only in the district where they live"),
                            ("any", "In any one district that they choose"),
                        ],
                        default="home",
                        max_length=8,
                    ),
                ),
                ("takes_paper", models.BooleanField(default=False)),
                ("allows_replacing", models.BooleanField(default=True)),
                ("asks_demographics", models.BooleanField(default=False)),
                ("rehearsed_digest", models.CharField(blank=True, max_length=64)),
                ("test_codes", models.JSONField(blank=True, default=list)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "count_job",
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
                        related_name="elections",
                        to="access.organisation",
                    ),
                ),
                (
                    "rehearsal_of",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rehearsal",
                        to="elections.election",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                ("description", models.TextField(blank=True)),
                ("district", models.TextField(blank=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("approval", "Approval"),
                            ("knapsack", "Knapsack"),
                            ("points", "Points"),
                            ("ranked", "Ranked"),
                            ("motion", "Motion"),
                        ],
                        default="approval",
                        max_length=16,
                    ),
                ),
                ("seats", models.PositiveIntegerField(blank=True, null=True)),
                ("budget", elections.models.fields.MoneyField(blank=True, null=True)),
                ("rule", models.CharField(default="mes", max_length=32)),
                ("rule_options", models.JSONField(blank=True, default=dict)),
                ("min_support", models.PositiveBigIntegerField(default=1)),
                ("min_choices", models.PositiveIntegerField(default=1)),
                ("max_choices", models.PositiveIntegerField(blank=True, null=True)),
                ("total_points", models.PositiveIntegerField(default=10)),
                ("max_points", models.PositiveIntegerField(blank=True, null=True)),
                ("category_limits", models.JSONField(blank=True, default=dict)),
                ("exclusive", models.JSONField(blank=True, default=list)),
                ("completion", models.CharField(blank=True, max_length=16)),
                ("dearer_first", models.BooleanField(default=False)),
                ("terms", models.JSONField(blank=True, default=dict)),
                (
                    "election",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contests",
                        to="elections.election",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Commitment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "election",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="commitment",
                        to="elections.election",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CodeBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secret_hash", models.CharField(max_length=64, unique=True)),
                ("size", models.PositiveIntegerField()),
                ("district", models.TextField(blank=True)),
                ("for_roll", models.BooleanField(default=False)),
                ("revoked", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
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
                    "election",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="code_batches",
                        to="elections.election",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Ballot",
            fields=[
                ("tracker", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("marks", models.JSONField()),
                ("binding", models.CharField(blank=True, default="", max_length=64)),
                (
                    "election",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ballots",
                        to="elections.election",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HeadCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.CharField(max_length=16)),
                ("answer", models.CharField(blank=True, max_length=16)),
                ("people", models.PositiveBigIntegerField(default=0)),
                (
                    "election",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="head_counts",
                        to="elections.election",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HomeBallots",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                ("district", models.TextField(blank=True)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="homes",
                        to="elections.contest",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ImportedBallots",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                ("has_points", models.BooleanField()),
                ("file_method", models.JSONField(null=True)),
                ("method_note", models.JSONField(null=True)),
                ("official_winners", models.JSONField(null=True)),
                (
                    "contest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imported",
                        to="elections.contest",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Mailing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=12, unique=True)),
                ("is_reminder", models.BooleanField(default=False)),
                ("subject", models.CharField(max_length=200)),
                ("text", models.TextField()),
                ("address", models.TextField()),
                ("language", models.CharField(max_length=16)),
                ("reached", models.BigIntegerField(default=0)),
                ("sent", models.PositiveIntegerField(default=0)),
                ("failed", models.PositiveIntegerField(default=0)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "election",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mailings",
                        to="elections.election",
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
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Option",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("title", models.TextField()),
                ("description", models.TextField(blank=True)),
                ("cost", elections.models.fields.MoneyField(default=1)),
                ("categories", models.JSONField(blank=True, default=list)),
                ("district", models.TextField(blank=True)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="options",
                        to="elections.contest",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PaperBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=12)),
                ("name", models.CharField(max_length=100)),
                ("uploaded", models.BooleanField(default=False)),
                ("district", models.TextField(blank=True)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("entered", models.PositiveIntegerField(default=0)),
                ("spoilt", models.PositiveIntegerField(default=0)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "election",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="paper_batches",
                        to="elections.election",
                    ),
                ),
                (
                    "entered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Paper",
            fields=[
                (
                    "key",
                    models.CharField(
                        default=elections.models.paper.new_paper_key,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("district", models.TextField(blank=True)),
                ("marks", models.JSONField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="papers",
                        to="elections.paperbatch",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PaperReturn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("struck_off", models.PositiveIntegerField()),
                ("entered", models.PositiveIntegerField()),
                ("spoilt", models.PositiveIntegerField()),
                (
                    "election",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="paper_return",
                        to="elections.election",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PublicAct",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("reason", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("details", models.JSONField(blank=True, default=dict)),
                ("form_key", models.CharField(blank=True, max_length=12)),
                (
                    "election",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="public_acts",
                        to="elections.election",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("country", models.CharField(blank=True, max_length=100)),
                ("unit", models.CharField(blank=True, max_length=200)),
                ("instance", models.CharField(blank=True, max_length=50)),
                ("date_begin", models.CharField(blank=True, max_length=10)),
                ("date_end", models.CharField(blank=True, max_length=10)),
                (
                    "election",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="publication",
                        to="elections.election",
                    ),
                ),
                (
                    "export_job",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "record_job",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rule", models.CharField(max_length=32)),
                ("official", models.BooleanField()),
                ("count_json", models.JSONField(blank=True, null=True)),
                ("failure", models.JSONField(blank=True, null=True)),
                ("digest", models.CharField(max_length=64)),
                ("version", models.CharField(max_length=32)),
                ("voters", models.PositiveBigIntegerField()),
                ("votes", models.JSONField()),
                ("points", models.JSONField(blank=True, null=True)),
                ("voters_with_nothing", models.PositiveBigIntegerField(blank=True, null=True)),
                ("mean_winners", models.FloatField(blank=True, null=True)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="elections.contest",
                    ),
                ),
            ],
            options={
                "ordering": ["-official", "pk"],
            },
        ),
        migrations.CreateModel(
            name="RollUpload",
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
                ("filename", models.TextField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Reading"),
                            ("asking", "Asking"),
                            ("preview", "Preview"),
                            ("storing", "Storing"),
                            ("stored", "Stored"),
                            ("dropped", "Dropped"),
                        ],
                        db_index=True,
                        default="reading",
                        max_length=8,
                    ),
                ),
                ("date_order", models.CharField(blank=True, max_length=3)),
                ("preview", models.JSONField(default=dict)),
                ("basis", models.CharField(blank=True, max_length=64)),
                ("added", models.PositiveIntegerField(default=0)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "election",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roll_uploads",
                        to="elections.election",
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
                "ordering": ["pk"],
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
                ("key", models.CharField(max_length=12, unique=True)),
                ("filename", models.CharField(max_length=255)),
                ("title", models.CharField(blank=True, max_length=200)),
                ("data", models.BinaryField(null=True)),
                ("notes", models.JSONField(default=list)),
                (
                    "election",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="upload",
                        to="elections.election",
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
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="access.organisation",
                    ),
                ),
                (
                    "uploader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Verification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("slow", "Slow"),
                            ("agrees", "Agrees"),
                            ("disagrees", "Disagrees"),
                            ("unfinished", "Unfinished"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("by", models.CharField(blank=True, max_length=16)),
                ("box_digest", models.CharField(blank=True, max_length=64)),
                ("winners", models.JSONField(default=list)),
                ("cause", models.JSONField(blank=True, null=True)),
                (
                    "result",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verification",
                        to="elections.result",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Voter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("code", "Code"),
                            ("roll", "Roll"),
                            ("sign-in", "Sign In"),
                            ("browser", "Browser"),
                        ],
                        default="code",
                        max_length=8,
                    ),
                ),
                (
                    "key",
                    models.CharField(default=elections.models.voters.new_voter_key, max_length=32),
                ),
                ("issue", models.PositiveIntegerField(default=0)),
                ("link_issue", models.PositiveIntegerField(default=0)),
                ("district", models.TextField(blank=True)),
                ("has_opened", models.BooleanField(default=False)),
                ("has_voted", models.BooleanField(default=False)),
                ("on_paper", models.BooleanField(default=False)),
                ("revoked", models.BooleanField(default=False)),
                ("erased", models.BooleanField(default=False)),
                ("name", models.TextField(blank=True)),
                ("plain_name", models.TextField(blank=True)),
                ("address", models.TextField(blank=True)),
                ("email", models.TextField(blank=True)),
                ("mail_problem", models.CharField(blank=True, max_length=8)),
                ("is_invited", models.BooleanField(default=False)),
                ("shares_email", models.BooleanField(default=False)),
                ("code_hash", models.CharField(blank=True, max_length=64)),
                ("link_hash", models.CharField(blank=True, max_length=64)),
                ("subject_hash", models.CharField(blank=True, max_length=32)),
                ("identity_hash", models.CharField(blank=True, max_length=32)),
                ("birth_hash", models.CharField(blank=True, max_length=32)),
                ("email_hash", models.CharField(blank=True, max_length=32)),
                ("name_hash", models.CharField(blank=True, max_length=32)),
                ("former_hashes", models.TextField(blank=True)),
                (
                    "batch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="voters",
                        to="elections.codebatch",
                    ),
                ),
                (
                    "election",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="voters",
                        to="elections.election",
                    ),
                ),
                (
                    "roll",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="people",
                        to="elections.rollupload",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WaysIn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("codes", models.BooleanField(default=True)),
                ("links", models.BooleanField(default=False)),
                ("identity", models.BooleanField(default=False)),
                ("sign_in", models.BooleanField(default=False)),
                ("open_poll", models.BooleanField(default=False)),
                ("identity_label", models.CharField(blank=True, max_length=80)),
                (
                    "match",
                    models.CharField(
                        choices=[
                            ("email", "People on the roll, by their email address"),
                            ("claim", "People on the roll, by their identity or member number"),
                            ("anyone", "Everyone who has an account there, with no roll"),
                        ],
                        default="email",
                        max_length=8,
                    ),
                ),
                ("claim", models.CharField(blank=True, max_length=200)),
                ("scopes", models.CharField(blank=True, max_length=200)),
                ("provider_name", models.CharField(blank=True, max_length=80)),
                ("issuer", models.CharField(blank=True, max_length=500)),
                ("client_id", models.CharField(blank=True, max_length=500)),
                ("sealed_secret", models.TextField(blank=True)),
                ("provider", models.JSONField(blank=True, default=dict)),
                (
                    "election",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="elections.election",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("seats__isnull", True), ("budget__isnull", True), _connector="OR"
                ),
                name="contest_has_seats_or_budget_not_both",
            ),
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("max_choices__isnull", True),
                    ("max_choices__gte", models.F("min_choices")),
                    _connector="OR",
                ),
                name="contest_limits_are_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="headcount",
            constraint=models.UniqueConstraint(
                fields=("election", "question", "answer"), name="one_count_for_each_answer"
            ),
        ),
        migrations.AddConstraint(
            model_name="option",
            constraint=models.UniqueConstraint(
                fields=("contest", "key"), name="option_key_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="paperbatch",
            constraint=models.UniqueConstraint(
                fields=("election", "key"), name="paper_batch_key_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                fields=("contest", "rule"), name="one_result_for_each_rule"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("official", True)),
                fields=("contest",),
                name="one_official_result",
            ),
        ),
        migrations.AddIndex(
            model_name="voter",
            index=models.Index(
                condition=models.Q(("email_hash__gt", "")),
                fields=["email_hash"],
                name="voter_email",
            ),
        ),
        migrations.AddConstraint(
            model_name="voter",
            constraint=models.UniqueConstraint(
                condition=models.Q(("code_hash__gt", "")),
                fields=("code_hash",),
                name="one_voter_per_code_hash",
            ),
        ),
        migrations.AddConstraint(
            model_name="voter",
            constraint=models.UniqueConstraint(
                condition=models.Q(("link_hash__gt", "")),
                fields=("link_hash",),
                name="one_voter_per_link_hash",
            ),
        ),
        migrations.AddConstraint(
            model_name="voter",
            constraint=models.UniqueConstraint(
                condition=models.Q(("subject_hash__gt", "")),
                fields=("subject_hash",),
                name="one_voter_per_subject_hash",
            ),
        ),
        migrations.AddConstraint(
            model_name="voter",
            constraint=models.UniqueConstraint(
                condition=models.Q(("identity_hash__gt", "")),
                fields=("identity_hash",),
                name="one_voter_per_identity_hash",
            ),
        ),
    ]
