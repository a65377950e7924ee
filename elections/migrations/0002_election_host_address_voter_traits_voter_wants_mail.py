from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("elections", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="election",
            name="host_address",
            field=models.CharField(blank=True, max_length=200),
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
    ]
