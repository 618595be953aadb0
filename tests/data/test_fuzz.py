import pytest

from fuzz import PARSERS, fuzz


@pytest.mark.parametrize("name", PARSERS)
def test_bad_bytes_only_raise_input_error(name, tmp_path):
    read, refused = fuzz(name, tmp_path, range(150 if name == "corpus" else 600))
    assert read and refused
