from django.template.loader import render_to_string


def test_a_job_that_is_gone_shows_no_progress():
    assert render_to_string("jobs/progress.html", {"job": None}).strip() == ""
