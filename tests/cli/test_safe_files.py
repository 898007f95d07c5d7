"""No source is ever replaced, and a name that Phasor picks lands on nobody else's file."""

import os
import shutil
import subprocess

import pytest

from conftest import ROOT


def write_level(path, level):
    """A table that is told from others by its constant value."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("t,v\n" + "".join(f"{i / 10},{level}\n" for i in range(20)))


def levels_in(folder):
    return {path.name: int(path.read_text().split(",")[-1]) for path in folder.iterdir()}


@pytest.mark.parametrize("call", [
    "signal.phasor new/samples.csv -o .", "new/samples.csv signal.phasor -o .",
    "signal.phasor -o out.csv --save-recipe samples.csv", "signal.phasor new/samples.csv -o link",
    "signal.phasor new/samples.csv -o out --save-recipe link/samples.csv"])
def test_the_source_of_a_project_is_never_replaced(phasor, tmp_path, call):
    shutil.copytree(ROOT / "tests/fixtures/format1", tmp_path, dirs_exist_ok=True)
    write_level(tmp_path / "new/samples.csv", 7)
    (tmp_path / "link").symlink_to(".")
    before = (tmp_path / "samples.csv").read_bytes()
    assert "never overwritten" in phasor("filter", *call.split(), status=2 if "recipe" in call else 1).stderr
    assert (tmp_path / "samples.csv").read_bytes() == before


def test_the_recipe_does_not_replace_the_result_by_another_name(phasor, tmp_path):
    write_level(tmp_path / "a.csv", 1)
    (tmp_path / "link").symlink_to(".")
    assert "different names" in phasor("filter", "a.csv", "-o", "b.csv", "--save-recipe", "link/b.csv",
                                       status=2).stderr


def test_a_forgotten_recipe_name_does_not_cost_the_first_input(phasor, tmp_path):
    for name in "ab":
        write_level(tmp_path / f"{name}.csv", 1)
    assert "no recipe" in phasor("filter", "-o", "out/", "--save-recipe", "a.csv", "b.csv", status=2).stderr
    assert (tmp_path / "a.csv").read_text().endswith(",1\n")
    for _ in range(2):
        phasor("filter", "a.csv", "b.csv", "-o", "out", "--save-recipe", "out/r.json")


def test_the_other_half_of_a_sigmf_pair_is_nobody_elses_file(phasor, tmp_path):
    write_level(tmp_path / "a.csv", 1)
    (tmp_path / "b.sigmf-data").write_text("mine")
    assert "b.sigmf-data" in phasor("filter", "a.csv", "-o", "b.sigmf-meta", status=1).stderr
    assert (tmp_path / "b.sigmf-data").read_text() == "mine"
    phasor("filter", "a.csv", "-o", "c.sigmf-meta")
    phasor("filter", "c.sigmf-meta", "c.sigmf-data", "-o", "out")
    assert sorted(os.listdir(tmp_path / "out")) == ["c.sigmf-data", "c.sigmf-meta"]


def test_a_name_that_the_user_gives_is_replaced(phasor, tmp_path):
    write_level(tmp_path / "a.csv", 1)
    write_level(tmp_path / "out/b.csv", 2)
    phasor("filter", "a.csv", "-o", "out/b.csv")
    assert levels_in(tmp_path / "out") == {"b.csv": 1}


def test_the_demo_keeps_files_that_are_not_its_own(phasor, tmp_path):
    write_level(tmp_path / "signal.csv", 5)
    (tmp_path / "picture-after.png").write_text("mine")
    for _ in range(2):
        told = phasor("demo", "-o", ".").stdout
        assert (tmp_path / "signal.csv").read_text().endswith(",5\n")
        assert (tmp_path / "picture-after.png").read_text() == "mine"
        [example] = tmp_path.glob("signal-*.csv")
        assert example.name in told and len(os.listdir(tmp_path)) == 14


def test_a_batch_replaces_only_its_own_unchanged_results(phasor, tmp_path):
    for name, level in {"in/a.csv": 1, "in/b.csv": 2, "in/c.csv": 3, "out/a.csv": 90}.items():
        write_level(tmp_path / name, level)
    assert "its result is a-in-" in phasor("filter", "in/a.csv", "in/b.csv", "in/c.csv", "-o", "out").stderr
    for name, level in {"in/a.csv": 11, "in/b.csv": 12, "in/c.csv": 13, "out/c.csv": 91}.items():
        write_level(tmp_path / name, level)
    phasor("filter", "in/a.csv", "in/b.csv", "in/c.csv", "-o", "out")
    assert sorted((name[:4], level) for name, level in levels_in(tmp_path / "out").items()) == [
        ("a-in", 11), ("a.cs", 90), ("b.cs", 12), ("c-in", 13), ("c.cs", 91)]


def test_namesakes_keep_their_results_whatever_the_others_do(phasor, tmp_path):
    write_level(tmp_path / "d1/a.csv", 1)
    write_level(tmp_path / "d2/a.csv", 2)
    phasor("filter", "d1/a.csv", "d2/a.csv", "-o", "out")
    first = levels_in(tmp_path / "out")
    assert sorted(first.values()) == [1, 2]
    phasor("filter", "d2/a.csv", tmp_path / "d1/a.csv", "-o", "reversed")
    assert levels_in(tmp_path / "reversed") == first

    (tmp_path / "d1/a.csv").write_text("")
    phasor("filter", "d1/a.csv", "d2/a.csv", "-o", "out", status=1)
    (tmp_path / "out").rename(tmp_path / "moved")
    phasor("filter", "d2/a.csv", "-o", "moved")
    assert levels_in(tmp_path / "moved") == first


def test_namesakes_keep_their_results_under_gnu_parallel(phasor, tmp_path):
    inputs = [f"d{level}/a.csv" for level in range(12)]
    for level, name in enumerate(inputs):
        write_level(tmp_path / name, level)
    runs = []
    for order in inputs, inputs[::-1]:
        subprocess.run(["parallel", "-j", "6", phasor.path, "filter", "{}", "-o", "out/", ":::", *order],
                       cwd=tmp_path, check=True, capture_output=True,
                       env=os.environ | {"PARALLEL_HOME": str(tmp_path),
                                         "XDG_DATA_HOME": str(tmp_path / "data")})
        runs.append(levels_in(tmp_path / "out"))
    assert sorted(runs[0].values()) == list(range(12)) and runs[1] == runs[0]
