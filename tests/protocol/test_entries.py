import pytest

from tests.spec.documents import read
from wyrmhall_protocol.entries import canonical, decode_entry, digest


@pytest.mark.parametrize("vector", read("vectors/digest.json"))
def test_typed_and_plain_entries_have_the_canonical_form_and_digest_of_the_vectors(vector):
    typed = [decode_entry(line) for line in vector["canonical"]]
    for entries in (vector["entries"], typed):
        assert [canonical(entry).decode() for entry in entries] == vector["canonical"]
        assert digest(entries) == vector["digest"]
