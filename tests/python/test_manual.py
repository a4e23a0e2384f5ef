import re
from pathlib import Path


def test_the_manuals_example(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert repr(names["game"].nim_values(8)) in page
    assert (names["result"].verdict, names["result"].counterexample) == ("refuted", {"a": 1})
