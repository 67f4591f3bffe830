import pickle
import sqlite3
import tracemalloc

import pandas as pd
import pyarrow as pa

NUMBERS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < :count) "


def test_values_come_back_as_they_went_in(db):
    values = {"a": None, "b": -(2**63), "c": 0.1, "d": "é\0😀", "e": b"\0\xff", "f": ""}
    table = db.sql("SELECT " + ", ".join(f":{name} AS {name}" for name in values), values)
    assert (table.columns, table.rows) == (list(values), [tuple(values.values())])
    assert table.to_dicts() == table.to_arrow().to_pylist() == table.to_polars().to_dicts() == [values]
    assert pa.table(pickle.loads(pickle.dumps(table))).to_pylist() == [values]


def test_a_column_has_one_type_however_late_another_comes(db):
    late = "iif(x = :count, {}, x)".format
    columns = ["x", late("NULL"), late("0.5"), late("'end'"), "iif(x = :count, 'end', NULL)", "x"]
    table = db.sql(NUMBERS + f"SELECT {', '.join(columns)} FROM n", {"count": 200_000})
    arrow = table.to_arrow()
    arrow.validate(full=True)
    assert arrow.column(0).num_chunks > 1 and arrow.column_names[5] == "x_6"
    assert arrow.schema.types[:5] == [pa.int64(), pa.int64(), pa.float64(), pa.large_string(), pa.large_string()]
    assert list(arrow.to_pylist()[6].values()) == [7, 7, 7.0, "7", None, 7]
    assert list(arrow.to_pylist()[-1].values()) == [200_000, None, 0.5, "end", "end", 200_000]
    assert (len(table), table.rows[6]) == (200_000, (7, 7, 7, 7, None, 7))


def test_a_frame_is_the_one_that_read_sql_gives(demo):
    sql = "SELECT id, name, status, seconds, solution, solution_count, states FROM sudoku_result"
    connection = sqlite3.connect(demo.path)
    pd.testing.assert_frame_equal(demo.sql(sql).to_pandas(), pd.read_sql(sql, connection))
    connection.close()
    empty = demo.sql(sql + " WHERE 0")
    assert (empty.rows, empty.to_pandas().shape, empty.to_arrow().schema.types[0]) == ([], (0, 7), pa.int64())


def test_frames_take_no_object_for_each_cell(db):
    table = db.sql(NUMBERS + "SELECT x, x / 3.0, 'row ' || x FROM n", {"count": 100_000})
    table.to_pandas(), table.to_polars()
    tracemalloc.start()
    frames = table.to_pandas(), table.to_polars()
    objects = len(tracemalloc.take_snapshot().traces)
    tracemalloc.stop()
    assert objects < 2000 and frames[0].iloc[-1, 2] == frames[1][-1, 2] == "row 100000"


def test_text_stays_text_in_a_notebook(db):
    assert "<script>" not in db.sql("""SELECT '<script>' AS "<script>" """)._repr_html_()
