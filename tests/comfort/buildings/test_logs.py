import io
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

from comfort.engine.readings.doubts import Unclear
from comfort.engine.readings.reading import read_log
from foundation.messages import InputError
from foundation.tables import text as table_text

ZONES = {"k1": "Studio", "k2": "Lab C"}
NOW = datetime(2026, 6, 1, tzinfo=UTC)
HEAD = "Time,Studio (°C)\n"


def read(text, name="Studio.csv", clock="Europe/Berlin", **answers):
    data = text.encode() if isinstance(text, str) else text
    return read_log(io.BytesIO(data), name, ZONES, ZoneInfo(clock), NOW, answers).zones


def asked(text, **answers):
    with pytest.raises(Unclear) as unclear:
        read(text, **answers)
    return {question.key: question for question in unclear.value.questions}


def utc(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    "stamp",
    [
        *("2025-01-31 14:30", "2025-01-31T13:30:00Z", "2025-01-31T08:30:00.000-05:00"),
        *("31.01.2025 14:30:00", "1/31/2025 2:30 PM", "31/1/2025 14.30", "2025/01/31 14h30"),
        *("31-Jan-25 14:30", '"Friday, January 31st, 2025 2:30pm"', "1738330200", "1738330200000"),
    ],
)
def test_each_spelling_of_a_time_is_the_same_moment(stamp):
    assert read(f"{HEAD}{stamp},21.5")["k1"][0, :2].tolist() == [utc(2025, 1, 31, 13, 30), 21.5]


@pytest.mark.parametrize("units", [",,-,-,-", "[-],[-],°C,[-],ppm", "---,---,---,---,---"])
def test_a_dash_in_the_row_of_units_is_no_unit(units):
    text = f"Time,Zone,Temperature (°C),Humidity,CO2\n{units}\n2025-01-31 14:30,Studio,21.5,45,650"
    assert read(text)["k1"].tolist() == [[utc(2025, 1, 31, 13, 30), 21.5, 45, 650]]


@pytest.mark.parametrize(
    "text",
    [
        "time,zone,temp_c,rh,co2\n2025-01-31 14:30,studio,20,45,1200",
        "Datum;Zeit;Raum;Temperatur [°C];Feuchte;CO₂\n31.01.2025;14:30;Studio;20,0;45,0;1.200",
        "Time,Studio temp (°F),Studio RH (%),Studio CO2\n2025-01-31 14:30,68,45,1200",
        "Logger 7\nStarted,2025-01-01 10:00\nSerial,1738330200\n\nTime,Temp,RH,CO2\n,°C,%,ppm\n"
        "2025-01-31 14:30,20,45,1200\n,,,\n2025-01-31 14:40,n/a,,\n",
        '#,"Date Time, GMT-05:00","Temp, °F",RH,CO2,Dew point °F\n'
        "1,01/31/2025 08:30 AM,68,45,1200,9",
        "at\troom\tvalue\tunit\thumidity\tppm\r\n"
        "2025-01-31 14:30\tStudio\t68\tF\t45%\t1200 ppm\r\n",
        "Time,Temperature,RH,CO2\n2025-01-31 14:30,20 °C,45,1200\n" * 2,
        "Time,Temp °C,RH,CO2\n2025-01-31 14:30,20,45,1200".encode("utf-16"),
    ],
)
def test_each_layout_gives_the_same_reading(text):
    assert read(text)["k1"].tolist() == [[utc(2025, 1, 31, 13, 30), 20, 45, 1200]]


def test_a_workbook_may_have_a_sheet_for_each_zone_and_a_margin():
    output = io.BytesIO()
    with Workbook(output, {"default_date_format": "dd/mm/yy hh:mm"}) as book:
        book.add_worksheet("Notes").write(0, 0, "Made up")
        book.add_worksheet("Empty")
        for name, degrees in (("Studio", 21.375), ("Lab C", 19)):
            sheet = book.add_worksheet(name)
            sheet.write_row(2, 1, ["Time", "Temperature (°C)"])
            for row, value in enumerate([degrees, degrees, 99]):
                sheet.write_row(
                    3 + row, 1, [datetime.fromisoformat(f"2025-02-01 0{row}:00"), value]
                )
    assert asked(output.getvalue(), name="a.xlsx")["faults"].details[0].line == 6
    found = read(output.getvalue(), "a.xlsx", faults="-")
    assert found["k1"][:, :2].tolist() == [
        [utc(2025, 1, 31, 23), 21.375],
        [utc(2025, 2, 1), 21.375],
    ]
    assert found["k2"][:, 1].tolist() == [19, 19]


def test_an_unclear_date_unit_or_zone_is_asked_about_and_the_answer_is_used():
    text = "Time,Lab C,Attic\n01/02/2025 12:00,50,3\n"
    questions = asked(text)
    assert set(questions) == {"order", "unit", "zone attic"}
    assert str(questions["order"].choices["mdy"]) == "Month first: 2 January 2025"
    found = read(text, order="mdy", unit="F", **{"zone attic": "-"})
    assert {key: rows[0, :2].tolist() for key, rows in found.items()} == {
        "k2": [utc(2025, 1, 2, 11), 10]
    }
    assert set(asked(text + "13/02/2025 12:00,50,3")) == {"unit", "zone attic"}
    assert "column 0" in asked("Time,Zone,Set point (°C)\n2025-01-31 14:30,Studio,21")


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("2025-01-31 14:40,-999", "-999, under “Studio (°C)”, is not possible"),
        ("2025-01-31 14:40,ERR", "“ERR”"),
        ("2025-02-30 14:40,21", "“2025-02-30 14:40”"),
        ("2052-01-31 14:40,21", "in the future"),
        ("2025-01-31 14:40", "stops before"),
        ("2025-01-31 14:50,21\n2025-01-31 14:50,22", "another value"),
    ],
)
def test_a_fault_is_named_with_its_line_and_left_out_only_when_asked(row, named):
    text = f"{HEAD}2025-01-31 14:30,20\n{row}"
    (fault,) = asked(text)["faults"].details
    assert named in str(fault)
    assert fault.line == text.count("\n") + 1
    assert read(text, faults="-")["k1"][:, 1].tolist() == [20]


def test_a_faulty_first_row_is_not_taken_for_the_headings():
    text = f"{HEAD}2025-02-30 14:20,20\n2025-01-31 14:30,20\n2025-01-31 14:40,21"
    assert [fault.line for fault in asked(text)["faults"].details] == [2]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (HEAD + "2025-01-31 14:30,21,5", "Line 2: This row has 3 cells"),
        (HEAD + "31/01/2025 14:30,21\n01/31/2025 14:40,21", "Line 3: .* another order"),
        (HEAD + "2025-01-31 14:30,71", "Line 2: 71"),
        ((HEAD + "2025-01-31 14:30,21").encode("cp1252"), "UTF-8"),
        (HEAD, "no readings"),
    ],
)
def test_what_no_answer_could_mend_is_refused(text, named):
    with pytest.raises(InputError, match=named):
        read(text)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.sampled_from(
        [
            *(("Europe/Berlin", "2025-03-30"), ("Europe/Berlin", "2025-10-26")),
            *(("America/New_York", "2025-11-02"), ("America/Santiago", "2025-04-06")),
            ("Australia/Lord_Howe", "2025-04-05"),
        ]
    ),
    st.sampled_from([10, 15, 30]),
    st.booleans(),
)
def test_the_nights_when_clocks_change_come_back_as_they_were_written(night, minutes, backwards):
    clock, start = night[0], datetime.fromisoformat(night[1] + "T00:00Z") - timedelta(hours=3)
    moments = [start + timedelta(minutes=minutes * step) for step in range(1440 // minutes)]
    lines = [f"{m.astimezone(ZoneInfo(clock)):%F %R},{n / 4}" for n, m in enumerate(moments)]
    found = read(HEAD + "\n".join(lines[:: -1 if backwards else 1]), clock=clock)["k1"]
    assert found[:, :2].tolist() == [[m.timestamp(), n / 4] for n, m in enumerate(moments)]


@pytest.mark.parametrize("day", [(2025, 3, 30), (2025, 10, 26)])
def test_a_logger_that_ignores_the_change_is_asked_about(day):
    text = HEAD + "".join(f"{day[0]}-{day[1]}-{day[2]} 0{hour}:30,20\n" for hour in (1, 2, 3))
    assert "Line 3" in str(asked(text)["clock"].text)

    def times(answer):
        found = read_log(
            io.BytesIO(text.encode()),
            "a.csv",
            ZONES,
            ZoneInfo("Europe/Berlin"),
            NOW,
            {"clock": answer},
        )
        return found.zones["k1"][:, 0].tolist()

    assert times("winter") == [utc(*day, hour, 30) for hour in (0, 1, 2)]
    assert len(times("local")) == 2


@pytest.mark.parametrize("size", range(48, 54))
def test_where_a_file_is_cut_into_pieces_changes_nothing(monkeypatch, size):
    text = "Time,Studio\r\n" + "".join(f"2025-01-31 14:{n:02},{n}°C\r\n" for n in range(40))
    monkeypatch.setattr(table_text, "PIECE_BYTES", size)
    assert np.array_equal(read(text)["k1"][:, 1], range(40))
    assert asked(text + "soon,3")["faults"].details[0].line == 42
