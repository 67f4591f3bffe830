import io
import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import puzzledb

COLUMNS = {
    "a": ["3,10", "NA", " x ", "", None],
    "b": [timedelta(seconds=90), timedelta(milliseconds=-1500), None, None, None],
    "c": [datetime(2026, 1, 5, 9, tzinfo=UTC), None, None, None, None],
    "d": [Decimal("1.25"), None, None, None, None],
    "e": [[1.5, float("nan")], [], None, None, None],
}


def with_views(columns):
    return pa.table({**columns, "a": pa.array(columns["a"], pa.string_view())})


@pytest.mark.parametrize("make", [dict, pa.table, with_views, pd.DataFrame, pl.DataFrame])
def test_a_frame_keeps_its_names_strings_nulls_and_rows(db, make):
    db.import_table("t", make(COLUMNS))
    table = db.sql("SELECT a, b, c, d, json(e) AS e FROM t")
    assert table.rows == [
        ("3,10", 90, "2026-01-05 09:00:00+00:00", 1.25, "[1.5,null]"),
        ("NA", -1.5, None, None, "[]"),
        (" x ", None, None, None, None),
        ("", None, None, None, None),
        (None, None, None, None, None),
    ]


def test_polars_gives_puzzles_whatever_its_strings_are(db):
    frame = pl.DataFrame({"n": [4], "tags": [["NA"]], "level": pl.Series(["easy"], dtype=pl.Categorical)})
    db.import_rows("queens", frame)
    assert json.loads(db.sql("SELECT extra FROM puzzle").rows[0][0]) == {"tags": '["NA"]', "level": "easy"}


def test_a_duration_is_in_seconds_wherever_it_is(db):
    columns = {unit: pa.array([1500], pa.duration(unit)) for unit in ("s", "ms", "us", "ns")}
    inner = pa.struct([("k", pa.int64()), ("took", pa.list_(pa.duration("ms")))])
    db.import_table("t", pa.table({**columns, "in": pa.array([{"k": 7, "took": [1500]}], inner)}))
    assert db.sql("SELECT * FROM t").rows == [(1500, 1.5, 0.0015, 0.0000015, '{"k":7,"took":[1.5]}')]
    db.import_table("u", [{"took": np.timedelta64(1500, "ns"), "x": np.float32("nan")}])
    assert db.sql("SELECT * FROM u").rows == [(0.0000015, None)]


def test_a_page_that_fails_its_checksum_is_refused(db):
    file = io.BytesIO()
    options = {"compression": "none", "write_statistics": False, "write_page_checksum": True}
    pq.write_table(pa.table({"word": ["stone"]}), file, **options)
    db.import_table("t", io.BytesIO(file.getvalue()))
    with pytest.raises(puzzledb.InputError, match="checksum"):
        db.import_table("u", io.BytesIO(file.getvalue().replace(b"stone", b"store")))
