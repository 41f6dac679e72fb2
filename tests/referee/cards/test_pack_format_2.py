"""Packs whose cards ask, check, wait or bend a rule."""

from pathlib import Path

import pytest

from referee.cards.sheet_export import write_sheet_pack
from referee.cards.toml_packs import parse_toml_pack, write_pack
from rulesets.election import pack as election
from rulesets.island import pack as island

FIXTURES = Path(__file__).parents[2] / "fixtures"


def read(text):
    return parse_toml_pack(text, "pack.toml", [election, island])


@pytest.mark.parametrize(("packs", "undealt"), [(election, ["Smear", "Denial"]), (island, ["Bill", "Veto"])])
def test_a_stored_pack_opens_and_is_written_back_whole(packs, undealt):
    pack = read((FIXTURES / f"every-field-2-{packs.KIND}.toml").read_text(encoding="utf-8"))
    written = write_pack(packs, pack)
    assert written.startswith("format = 2\n")
    assert read(written) == pack
    assert "骰子" in write_sheet_pack(packs, pack)
    assert [card.name for card in pack.cards if not packs.can_be_dealt(card)] == undealt


@pytest.mark.parametrize(("version", "effects"), [(1, "party=target"), (2, "party=:target")])
def test_only_format_2_reads_the_targets_party_without_a_colon(version, effects):
    pack = read(f'format = {version}\ngame = "election"\nnews = [{{ name = "Join", effects = "party=target" }}]')
    assert pack.cards[0].record()["effects"] == effects
    assert write_pack(election, pack).startswith(f"format = {version}\n")
