import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import irislab
from irislab.tables import columns

RANDOM = np.random.RandomState(0)
N = 60
ROW = np.arange(N)
TABLE = pd.DataFrame({"a": RANDOM.uniform(1, 9, N).round(2), "kind": np.repeat(["elm", "oak"], 30)})
SHUFFLED = TABLE.assign(kind=RANDOM.permutation(TABLE.kind))
DAYS = pd.Timestamp("2024-01-20") + pd.to_timedelta(np.sort(RANDOM.randint(0, 40, N)), unit="D")


def cycle(*values):
    return [values[k % len(values)] for k in range(N)]


@pytest.fixture
def read(tmp_path):
    def read(table, label="kind", **options):
        table.to_csv(tmp_path / "t.csv", index=False)
        return irislab.read_table(tmp_path / "t.csv", label, **options)

    return read


@pytest.mark.parametrize(
    "values",
    [
        cycle("male", "female"),
        cycle("yes", "no", "no"),
        cycle("0", "1", "2", "3+", None),
        ["5+", *cycle("1", "2", "3")[1:]],
        cycle("1", "2", "3", "refused"),
        cycle("x", None, None, None),
        cycle("TRUE", "FALSE", None),
        cycle("<=50K", ">50K"),
        cycle("jan", "may", "none"),
        cycle("Deck 1", "Market 2"),
    ],
)
def test_a_category_is_what_pandas_makes_of_it(read, values):
    data = read(TABLE.assign(c=values))
    expected = pd.get_dummies(pd.Series(values).fillna("(missing)")).add_prefix("c=")
    assert set(data.feature_names) == {"a", *expected}
    assert_array_equal(data.select(*expected).X, expected)


def test_truth_values_are_one_feature(read):
    data = read(TABLE.assign(c=cycle("TRUE", "false", "False")))
    assert_array_equal(data.select("c").X[:, 0], cycle(1, 0, 0))


def test_a_stray_word_in_a_short_scale_costs_its_row(read):
    data = read(TABLE.assign(c=["tw0", *cycle(1, 2, 3)[1:]]))
    assert data.feature_names == ("a", "c")
    assert_array_equal(data.rows, ROW[1:] + 2)
    assert_array_equal(data.select("a").take([3, 0]).rows, [6, 3])


@pytest.mark.parametrize(
    "name, values",
    [
        ("who", [f"Person {k}" for k in ROW]),
        ("Name", cycle("Ann", "Bo", "Cy")),
        ("pass", [f"PC {k}" if k % 4 else str(k * 7919 % 1000) for k in ROW]),
        ("pass", [str(k * 7919 % 1000) if k % 4 else f"PC {k}" for k in ROW]),
        ("remark", ["fine" if k % 4 else f"a spot on leaf {k}" for k in ROW]),
        ("seen", cycle("2024-05-01", "2024-05-02")),
        ("seen", cycle("1 May 2024", "Jun 2, 2024")),
        ("seen", cycle(20240501, 20240502)),
        ("latin", np.repeat(["Ulmus", "Quercus"], 30)),
        ("latin", [None, *np.repeat(["Ulmus", "Quercus"], 30)[1:]]),
        ("acorn", [None] * 30 + cycle("big", "small")[:30]),
        ("site", ["north"] * N),
        ("No", ROW // 2 + 1),
        ("pair", ROW // 3),
        ("pair", 99 - ROW // 3),
        ("when", DAYS.strftime("%y%m%d")),
        ("when", 45000 + np.sort(RANDOM.uniform(0, 90, N)).round(4)),
        ("year", 2020 + ROW // 20),
        ("batch", [f"lot {k // 10}" for k in ROW]),
    ],
)
def test_columns_that_are_set_aside_cost_no_row(read, name, values):
    data = read(TABLE.assign(**{name: values}))
    assert data.feature_names == ("a",)
    assert len(data.y) == N
    assert data.notes[0].startswith(f"column {name!r}")


def test_a_measurement_that_the_file_is_sorted_by_is_kept(read):
    for values in [RANDOM.choice(5000, N, replace=False), RANDOM.randint(18, 40, N)]:
        assert read(SHUFFLED.assign(b=values).sort_values("b")).feature_names == ("a", "b")
    assert read(TABLE.assign(a=np.sort(TABLE.a))).feature_names == ("a",)


def test_words_fixed_by_the_label_are_a_leak_but_one_trait_of_many_is_not(read):
    table = TABLE.assign(kind=ROW % 6, egg=ROW % 6 < 2, group=cycle(*"xxyyzz"))
    assert read(table).feature_names == ("a",)
    traits = {f"t{k}": RANDOM.rand(N) < 0.5 for k in range(10)}
    assert read(table.assign(**traits)).feature_names == ("a", "egg", *traits)


def test_features_may_name_a_category(read):
    table = TABLE.assign(c=cycle("x", "y"), who=[f"Person {k}" for k in ROW])
    assert read(table, features=["C", "a"]).feature_names == ("c=x", "c=y", "a")
    with pytest.raises(ValueError, match="'who' cannot be a feature: it is text"):
        read(table, features=["who"])


def test_too_many_one_hot_numbers_are_refused(read, monkeypatch):
    monkeypatch.setattr(columns, "MAX_NUMBERS", 3 * N)
    with pytest.raises(ValueError, match="too large.*widest is 'c'"):
        read(TABLE.assign(c=cycle(*"xyz")))


def test_the_label_and_the_totals_are_always_printed(read, capsys):
    read(TABLE, None)
    assert "label is 'kind' (the only column" in capsys.readouterr().out
    read(TABLE.assign(Target=ROW % 3, c=cycle("x", "y", "y", "x")), None)
    out = capsys.readouterr().out
    assert "label is 'Target'" in out
    assert "60 of 60 rows are kept, and 3 of the 3 other columns, as 5 features" in out


def test_a_count_amid_the_measurements_is_not_taken_for_the_label(read):
    houses = pd.DataFrame({"area": TABLE.a, "rooms": ROW % 4 + 1, "price": TABLE.a * 1000.5})
    with pytest.raises(ValueError, match="name it with label=.*'rooms'"):
        read(houses, None)
    assert read(houses, "rooms").classes == (1, 2, 3, 4)


def test_merged_spellings_are_reported_and_can_be_kept_apart(read, capsys):
    table = TABLE.assign(kind=cycle("AA", "AA", "Aa", "BB"), gene=cycle("Cc", "CC", "CC", "d", "d"))
    assert read(table).classes == ("AA", "BB")
    out = capsys.readouterr().out
    assert "'AA' and 'Aa' are read as one" in out and "'CC' and 'Cc'" in out
    data = read(table, match_case=True)
    assert set(data.classes) == {"AA", "Aa", "BB"}
    model = irislab.fit(data, epochs=2)
    assert_array_equal(model.probabilities(table), model.probabilities(data.X))


RAW = TABLE.assign(
    income=cycle("<=50K", ">50K"),
    kids=cycle("0", "1", "2", "3+", None),
    owner=cycle("TRUE", "FALSE", "FALSE"),
    share=[f"{k * 37 % 100}%" for k in ROW],
    price=[f"${1000 + k * 7919 % 1000:,}.50" for k in ROW],
)


@pytest.fixture
def fitted(read, tmp_path):
    data = read(RAW)
    irislab.save_model(tmp_path / "m.npz", irislab.fit(data, epochs=5))
    return data, irislab.load_model(tmp_path / "m.npz")


def test_a_saved_model_reads_raw_rows_as_the_table_was_read(fitted, tmp_path):
    data, model = fitted
    assert {"owner", "share", "price", "income=<=50K"} <= set(data.feature_names)
    expected, path = model.probabilities(data.X), tmp_path / "t.csv"
    in_order = RAW.drop(columns="kind").to_numpy().tolist()
    for rows in [path, RAW, pd.read_csv(path), RAW.to_dict("records"), in_order, data, data.X]:
        assert_array_equal(model.predict(rows).iloc[:, 1:], expected)
    for k in range(5):
        RAW.iloc[[k]].to_csv(path, index=False)
        for row in [path, RAW.iloc[k], RAW.iloc[k].to_dict(), in_order[k], data.X[k]]:
            assert_allclose(model.probabilities(row), expected[[k]])
    with pytest.raises(ValueError, match="no single column 'kids'"):
        model.predict(RAW.drop(columns="kids"))
    with pytest.raises(ValueError, match="needs 11 numbers, not 6"):
        model.predict([1, 0, 1, 0, 0.5, 1200])


def test_a_new_word_is_reported_and_favours_no_known_one(fitted, capsys):
    data, model = fitted
    row = data.X[[0]].copy()
    row[0, 1:3] = 0.5
    assert_allclose(model.probabilities(RAW[:1].assign(income="secret")), model.probabilities(row))
    assert "row 0: 'secret' in the column 'income'" in capsys.readouterr().out


def test_a_model_of_one_word_takes_the_others_as_zero(fitted):
    data = fitted[0].select("a", "kids=3+")
    model = irislab.fit(data, epochs=2)
    assert_array_equal(model.probabilities(RAW), model.probabilities(data.X))


@pytest.mark.parametrize("cell", [None, "tall", "TRUE", np.inf])
def test_a_row_with_a_gap_keeps_its_place_without_a_prediction(fitted, capsys, cell):
    model = fitted[1]
    rows = RAW[:3].assign(a=[RAW.a[0], cell, RAW.a[2]])
    result = model.predict(rows)
    assert result.iloc[1].isna().all()
    assert_allclose(result.iloc[[0, 2], 1:], model.probabilities(RAW.iloc[[0, 2]]))
    assert "No prediction for these rows:\n- Row 1 has" in capsys.readouterr().out
    assert model.predict({**RAW.iloc[1], "a": cell}).isna().all(axis=None)
    with pytest.raises(ValueError, match="Row 1 has .* in the column 'a'"):
        model.probabilities(rows)
