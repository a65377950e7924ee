import os

from allocations.cli.quiet import quiet_solver


def test_what_a_library_prints_is_dropped_and_output_then_resumes(capfd):
    with quiet_solver():
        os.write(1, b"noise")
    os.write(1, b"answer")
    assert capfd.readouterr().out == "answer"
