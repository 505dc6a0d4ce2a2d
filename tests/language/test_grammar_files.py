import re
from collections import Counter
from pathlib import Path

import pytest
import yaml

import nlrobot


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parents[2] / "grammars").glob("*.yaml")), ids=lambda path: path.name
)
def test_grammar_file_has_no_duplicate_keys(path):
    """Check the raw text of `path`, because the YAML loader silently keeps only the last duplicate key."""
    key_counts = Counter(re.findall(r"(?m)^\w+(?=:)", path.read_text("utf-8")))
    assert [name for name, count in key_counts.items() if count > 1] == []


@pytest.mark.parametrize(
    "path", sorted(Path(nlrobot.__file__).parent.glob("**/*.yaml", recurse_symlinks=True)), ids=lambda path: path.name
)
def test_pure_python_yaml_loader_matches_c_loader(path):
    expected = yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    assert yaml.load(path.read_bytes(), yaml.BaseLoader) == expected
