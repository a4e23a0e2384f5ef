from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import nimprove

PROOFS = Path(__file__).parents[2] / "proofs"
FAMILY = "params a\nassume a >= 1\nrange a = 2..6\ngame {a, a + 1}\n"


def test_a_proof_and_a_counterexample():
    proved, refuted = nimprove.prove(FAMILY + "theorem right: period = 2a + 1\nclaim wrong: forall x: g(x) < 2")
    assert (proved.name, proved.verdict, proved.counterexample, proved.as_declared) == ("right", "proved", None, True)
    assert (refuted.verdict, refuted.counterexample, refuted.least) == ("refuted", {"a": 1, "x": 2}, True)
    assert proved.explanation
    assert proved
    assert not refuted


def test_what_is_not_decided_is_not_true():
    [unknown] = nimprove.verify("game squares\nclaim c: forall x: remoteness(x) <= x", max_steps=1000)
    [vacuous] = nimprove.verify("params a\nrange a = 1..5\nclaim c: a > 9 implies false")
    assert (unknown.verdict, vacuous.verdict) == ("unknown", "vacuous")
    assert unknown.reason
    assert not unknown
    assert not vacuous


@pytest.mark.parametrize(
    ("values", "instances"), [("2..100", 99), (range(2, 100), 98), (range(1, 9, 2), 4), ([3, 9], 2), (7, 1)]
)
def test_ranges(values, instances):
    [result] = nimprove.verify(FAMILY + "claim c: period = 2a + 1", ranges={"a": values}, engine="exact")
    assert (result.verdict, result.by, result.instances) == ("holds", "exact", instances)


@pytest.mark.parametrize(
    ("values", "message"), [((1, 100), "two ends"), (range(-3, 9, 2), "negative"), ("9..2", "backwards")]
)
def test_a_doubtful_range_is_refused(values, message):
    with pytest.raises(nimprove.BadInput, match=message):
        nimprove.verify(FAMILY + "claim c: true", {"a": values})


def test_a_list_of_results_is_true_only_if_all_are_as_declared():
    assert nimprove.prove("params a\ntheorem t: a >= 0\nrefuted r: a < 5")
    assert not nimprove.prove("params a\ntheorem t: a >= 0\nclaim c: a < 5")
    assert not nimprove.export("params a\ntheorem t: a < 5")


def test_counterexamples_have_exact_values():
    [result] = nimprove.prove("params a\nassume a >= 7\nclaim c: forall a: a < 5")
    assert result.counterexample == {"a": 7, "a'": 5}
    [result] = nimprove.prove("params δ\nclaim c: δ < 10^30")
    assert result.counterexample == {"delta": 10**30}
    [result] = nimprove.verify("params S subset 1..4\nclaim c: |S| < 2")
    assert result.counterexample == {"S": {1, 2}}


def test_a_path_names_a_file(tmp_path):
    [result] = nimprove.prove(PROOFS / "additive.thm", only="partition")
    assert (result.verdict, result.by) == ("proved", "z3")
    path = tmp_path / "thé orem.thm"
    path.write_text("game {1}\r\nclaim c: perod = 2\r\n", encoding="utf-16")
    with pytest.raises(nimprove.BadInput, match=r"thé orem.thm:2:10: error"):
        nimprove.prove(path)
    with pytest.raises(nimprove.BadInput, match=r"missing.thm"):
        nimprove.prove(tmp_path / "missing.thm")
    with pytest.raises(nimprove.BadInput, match=r"pathlib.Path"):
        nimprove.prove("proofs/additive.thm")


def test_pandas_takes_a_table():
    frame = pd.DataFrame(nimprove.table(FAMILY, of=["period, odd(a)", "density(P)", "10^(9a)", "moves", "sequence"]))
    assert frame["period"].tolist() == [5, 7, 9, 11, 13]
    assert (frame["a"].dtype, frame["odd(a)"].dtype) == (np.int64, np.bool_)
    assert frame.iloc[1].tolist() == [3, 7, True, Fraction(3, 7), 10**27, {3, 4}, '"0001112"^inf']


def test_a_missing_value_is_none_with_a_warning():
    with pytest.warns(nimprove.InputWarning, match="a = 1000000"):
        table = nimprove.table(FAMILY, "period", {"a": [2, 10**6]}, max_heap=10_000)
    assert table["period"].tolist() == [5, None]


def test_a_discovery_states_theorems_that_export():
    found = nimprove.discover("{2, 5, c}")
    assert found.verdict == "proved"
    assert pd.DataFrame(found.table).iloc[1].tolist() == ["7k + 1", "8", "0", "c + 2", "(A^k 021)^inf"]
    assert found.names == [("A", "0011021")]
    exported = nimprove.export(found.theorem_file)
    assert {result.verdict for result in exported.results} == {"proved"}
    assert "#print axioms" in exported.files["Proof.lean"]
    assert "index.md" in nimprove.export(PROOFS / "two_moves.thm", to="smt2").files
    assert "misere" in nimprove.discover("{a, c}", assume="c = 2a", of="outcome", convention="misere").title


def test_a_notebook_shows_users_text_as_text():
    results = nimprove.verify(FAMILY + "claim c: a<3 and 1<a")
    for shown, text in [
        (results, "least counterexample: a = 3"),
        (nimprove.table(FAMILY, "1<a", {"a": "1..1000"}), "1<a"),
        (nimprove.discover("{a, b}"), "r < a"),
    ]:
        page = ElementTree.fromstring(f"<div>{shown._repr_html_().replace('<br>', '')}</div>")
        assert text in "".join(page.itertext())
        assert text in repr(shown)
        assert len(page.findall(".//tr")) < 40


def test_figures(tmp_path):
    for figure in [
        nimprove.Game([2, 5, 7]).plot(title="<b> & $x$"),
        nimprove.plot(FAMILY, "period", ylabel="<b> & $x$"),
    ]:
        assert "<b> & $x$" in [text.text for text in ElementTree.fromstring(figure._repr_svg_())]
        for name, start in [("f.png", b"\x89PNG"), ("f.PDF", b"%PDF"), ("f", b"<svg")]:
            figure.save(tmp_path / name)
            assert (tmp_path / name).read_bytes().startswith(start)
