import json
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster

import gridpuzzle as gp
from gridpuzzle import cluster


@pytest.fixture(scope="module")
def client():
    local = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with local, Client(local) as connected:
        yield connected


def test_shards_give_the_report_of_one_process(client, tmp_path, line):
    corpus, alone = tmp_path / "corpus", tmp_path / "alone.json"
    corpus.mkdir()
    (corpus / "lines.txt").write_text("\n".join([line, "." * 81, "88" + line[2:], "nonsense"] * 5))
    for name in ["kakuro", "hidato", "slitherlink"]:
        (corpus / f"{name}.json").write_text(gp.example(name).write())
    subprocess.run([sys.executable, "-m", "gridpuzzle", "corpus", corpus, "--output", alone], capture_output=True)
    reports = [cluster.run_corpus(client, corpus, shards=3), json.loads(alone.read_text())]
    shared, single = ([{**case, "seconds": None} for case in report["cases"]] for report in reports)
    assert shared == single and len(shared) == 23
    assert {case["outcome"] for case in shared} == {"unique", "multiple", "unsatisfiable", "error"}


def test_a_failed_shard_raises_with_its_cause(client, tmp_path):
    with pytest.raises(gp.GridPuzzleError, match="--no-such-option"):
        cluster.run_corpus(client, tmp_path, shards=1, options=["--no-such-option"])


# There are so few 3x3 Latin squares that the series repeats itself.
@pytest.mark.parametrize(("family", "size", "count"), [("kenken", 4, 20), ("latin", 3, 25)])
def test_generation_gives_the_puzzles_of_one_process(client, family, size, count):
    assert cluster.generate(client, family, count, size=size, seed=5) == gp.generate(family, count, size=size, seed=5)


def test_generation_ends_when_only_repeats_turn_up(client):
    with pytest.raises(gp.GenerationError):
        cluster.generate(client, "latin", 200, size=2, seed=1)


def test_a_batch_gives_the_table_of_one_process(client, line):
    table = gp.batch.generate(count=11, seed=1).append_column("reply", [[line] * 11])
    for verb in ["solve", "count", "rate", "explain", "canonical"]:
        assert getattr(cluster, verb)(client, table) == getattr(gp.batch, verb)(table), verb
    assert cluster.check(client, table, "solution")["grade"].to_pylist() == ["right"] * 11
