from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("access", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="organisation",
            name="look",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="role",
            field=models.CharField(
                choices=[
                    ("owner", "Owner"),
                    ("organiser", "Organiser"),
                    ("moderator", "Moderator"),
                    ("poll_worker", "Poll worker"),
                    ("researcher", "Researcher"),
                    ("observer", "Observer"),
                    ("health_adviser", "Health adviser"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="membership",
            name="role",
            field=models.CharField(
                choices=[
                    ("owner", "Owner"),
                    ("organiser", "Organiser"),
                    ("moderator", "Moderator"),
                    ("poll_worker", "Poll worker"),
                    ("researcher", "Researcher"),
                    ("observer", "Observer"),
                    ("health_adviser", "Health adviser"),
                ],
                max_length=20,
            ),
        ),
    ]
