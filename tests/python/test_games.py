import json
import os
import resource
import subprocess
import sys

import numpy as np
import pytest

import nimprove


def mex_values(moves, count):
    values = []
    for heap in range(count):
        options = {values[heap - move] for move in moves if move <= heap}
        values.append(min(set(range(len(moves) + 1)) - options))
    return values


@pytest.mark.parametrize("rules", [[2, 4, 7], (7, 2, 4), {2, 4, 7}, np.array([2, 4, 7]), "2,4,7", iter([2, 4, 7])])
def test_moves_in_any_container(rules):
    game = nimprove.Game(rules)
    values = game.nim_values(np.int32(100))
    assert values.tolist() == mex_values([2, 4, 7], 100)
    assert game.cold_heaps(100).tolist() == np.flatnonzero(values == 0).tolist()
    assert game.periods() == nimprove.Periods(preperiod=8, period=3)
    assert game.periods(of="outcome").preperiod == 4


def test_arrays_are_signed_and_the_callers_own():
    values = nimprove.Game(range(1, 4)).nim_values(5)
    values -= 1
    assert values.tolist() == [-1, 0, 1, 2, -1]
    assert nimprove.Game([1]).nim_values(0).shape == (0,)


@pytest.mark.parametrize(
    ("rules", "keywords", "flags"),
    [
        ("2,5,7", {"convention": "misere"}, ["--misere"]),
        ("2,5,7", {"convention": "sink"}, ["--sink"]),
        ("1,5", {"after": "PPNPP"}, ["--after", "PPNPP"]),
        *((rules, {}, []) for rules in ["squares", "0.77", "grundy", "lasker", r"nim \ {2, 3}", "{1..x // 2} at x"]),
    ],
)
def test_every_kind_of_game_is_the_programs(rules, keywords, flags):
    command = [os.environ["NIMPROVE"], "seq", rules, "--to", "299", "--format", "json", *flags]
    assert (
        nimprove.Game(rules, **keywords).nim_values(300).tolist()
        == json.loads(subprocess.check_output(command))["values"]
    )


def test_a_file_of_moves(tmp_path):
    (tmp_path / "moves.txt").write_text("2\n5\n7\n")
    assert nimprove.Game(tmp_path / "moves.txt").periods().period == 22


def test_big_numbers_are_ints():
    heap = 10**5000
    assert nimprove.Game("lasker").nim_value(heap) - heap == -1
    assert nimprove.Game("lasker").periods().saltus == 4


def test_a_winning_move_may_split_a_heap():
    analysis = nimprove.play([(nimprove.Game("0.77"), 5), (nimprove.Game([1]), 10**30)])
    assert analysis.nim_value == 4
    assert analysis.winning_moves == [nimprove.WinningMove(position=0, to=(2, 2))]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: nimprove.Game([0, 1]), nimprove.BadInput, "move"),
        (lambda: nimprove.Game([2, -5]), nimprove.BadInput, "move"),
        (lambda: nimprove.Game([]), nimprove.BadInput, "move"),
        (lambda: nimprove.Game("sqares"), ValueError, "did you mean 'squares'"),
        (lambda: nimprove.Game([1.5]), TypeError, "float"),
        (lambda: nimprove.Game(b"2,5"), TypeError, "bytes"),
        (lambda: nimprove.Game([1], "mizer"), nimprove.BadInput, "'normal', 'misere', 'sink'"),
        (lambda: nimprove.Game("0.77", "sink"), nimprove.BadInput, "sink"),
        (lambda: nimprove.Game([1]).nim_values(-1), nimprove.BadInput, "count: error: it must be at least 0, not -1"),
        (lambda: nimprove.Game([1]).nim_value(-1), nimprove.BadInput, "heap"),
        (lambda: nimprove.Game([1]).nim_values(10**30), nimprove.LimitReached, "memory"),
        (lambda: nimprove.Game("squares").periods(), nimprove.LimitReached, "period"),
        (lambda: nimprove.Game("0.6", max_heap=1000).periods(), nimprove.LimitReached, "1000 heaps"),
        (lambda: nimprove.Game([1]).plot(3, start=5), nimprove.BadInput, "--to"),
    ],
)
def test_errors_name_their_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_game_with_two_readings_is_refused():
    with pytest.raises(nimprove.BadInput, match=r"octal\(4.0\)"):
        nimprove.Game("4.0")


@pytest.mark.parametrize("name", ["f.svg", "f.png", "f.pdf"])
def test_a_figure_replaces_only_its_own_unchanged_file(tmp_path, name):
    path, figure = tmp_path / name, nimprove.Game([2, 5, 7]).plot()
    path.touch()
    nimprove.Game([1]).plot().save(path)
    figure.save(path)
    edited = path.read_bytes() + b"mine"
    path.write_bytes(edited)
    with pytest.raises(nimprove.BadInput, match="has been edited"):
        figure.save(path)
    assert path.read_bytes() == edited
    figure.save(path, force=True)
    assert not path.read_bytes().endswith(b"mine")


def test_a_failed_save_leaves_the_earlier_figure(tmp_path):
    path, figure = tmp_path / "f.svg", nimprove.Game([2, 5, 7]).plot()
    nimprove.Game([1]).plot().save(path)
    earlier, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(nimprove.BadInput, match="File too large"):
            figure.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], earlier)


def test_a_host_may_ignore_its_children_and_close_its_streams(tmp_path):
    script = """
import os, signal, nimprove
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
os.closerange(0, 3)
nimprove.Game([2, 5, 7]).plot().save("f.png")
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=tmp_path)
    assert (tmp_path / "f.png").read_bytes() == nimprove.Game([2, 5, 7]).plot().contents("png")


def test_games_on_several_heaps():
    queen = nimprove.Game("wythoff")
    assert queen.dimension == 2
    assert queen.nim_values((2, 4)).tolist() == [[0, 1, 2, 3], [1, 2, 0, 4]]
    assert queen.cold_heaps((4, 6)).tolist() == [[0, 0], [1, 2], [2, 1], [3, 5]]
    assert queen.nim_value((4, 100)) == queen.along("(4, n)").nim_value(100) == 103
    assert nimprove.play([(queen, (4, 100))]).winning_moves == [nimprove.WinningMove(0, (4, 7))]
    assert b"cold positions" in queen.plot((9, 9), of="outcome").contents()
    assert nimprove.Game([(1, 0, 0), (0, 0, 1)]).nim_values((2, 1, 2)).tolist() == [[[0, 1]], [[1, 0]]]
    assert nimprove.Game("(x, y) where y <= x to (x, y - 1)").nim_values((2, 2)).tolist() == [[0, -1], [0, 1]]
    with pytest.raises(nimprove.BadInput, match="2 coordinates"):
        queen.nim_values(5)
