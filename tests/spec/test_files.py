import re

import pytest
from jsonschema import Draft202012Validator, ValidationError

from tests.spec.documents import ROOT, SPEC, check_message, read
from wyrmhall.engine.randomness import Random, derive_seed, hash_secret
from wyrmhall.gateway import spec
from wyrmhall_protocol.pushes import PUSHES
from wyrmhall_protocol.requests import REQUESTS
from wyrmhall_protocol.topics import ROUTES

REGENERATE = "run `python -m wyrmhall.gateway.spec protocol/spec`"


def texts(folder):
    paths = [*folder.glob("*.json"), *folder.glob("games/*.json")]
    return {str(path.relative_to(folder)): path.read_text(encoding="utf-8") for path in paths}


def test_the_committed_files_are_what_the_types_generate(tmp_path):
    spec.main([str(tmp_path)])
    fresh, committed = texts(tmp_path), texts(SPEC)
    assert [name for name in fresh | committed if fresh.get(name) != committed.get(name)] == [], (
        REGENERATE
    )


def test_the_generator_needs_a_folder():
    with pytest.raises(SystemExit, match="usage"):
        spec.main(["--help"])


def test_every_request_push_and_route_is_described():
    operations = spec.asyncapi()["operations"]
    assert {name for name, each in operations.items() if "reply" in each} == set(REQUESTS)
    assert sum(each["action"] == "send" for each in operations.values()) == len(PUSHES)
    assert list(spec.openapi()["paths"]) == [route.path for route in ROUTES]


def test_each_requests_resend_rule_is_published():
    operations = read("asyncapi.json")["operations"]
    published = {tag: each["x-resend"] for tag, each in operations.items() if "reply" in each}
    assert published == {tag: request.resend for tag, request in REQUESTS.items()}


def test_the_reference_lists_each_request_under_its_resend_rule():
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    section = page.partition("### Resending\n")[2].partition("\n#")[0]
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", section, re.MULTILINE)
    listed = [(tag, rule) for rule, tags in rows for tag in re.findall(r"`(\w+)`", tags)]
    assert sorted(listed) == sorted((tag, request.resend) for tag, request in REQUESTS.items())


def test_exactly_the_requests_with_a_key_are_resent_by_it():
    keyed = {tag for tag, request in REQUESTS.items() if "key" in request.__struct_fields__}
    assert keyed == {tag for tag, request in REQUESTS.items() if request.resend == "with_key"}


@pytest.mark.parametrize("name", sorted(path.name for path in SPEC.glob("games/*.json")))
def test_a_games_schema_is_valid_and_has_the_five_shapes(name):
    schema = read(f"games/{name}")
    Draft202012Validator.check_schema(schema)
    assert {"Options", "Board", "Private", "Move", "Event"} <= set(schema["$defs"])


@pytest.mark.parametrize("change", [{"seat": "1"}, {"seat": None}, {"extra": 1}])
def test_the_validators_refuse_a_wrong_frame(change):
    frame = {"type": "matched", "table": "t", "seat": 1}
    check_message(frame)
    with pytest.raises(ValidationError):
        check_message(frame | change)


@pytest.mark.parametrize("vector", read("vectors/randomness.json"))
def test_the_randomness_vectors_hold(vector):
    assert hash_secret(vector["secret"]) == vector["seed_hash"]
    seed = derive_seed(vector["secret"], vector["entropy"])
    assert seed.hex() == vector["seed"]
    random = Random(seed)
    assert [random.word() for _ in vector["words"]] == vector["words"]
    random = Random(seed)
    assert [random.below(bound) for bound in vector["bounds"]] == vector["draws"]
    items = sorted(vector["shuffled"])
    Random(seed).shuffle(items)
    assert items == vector["shuffled"]
