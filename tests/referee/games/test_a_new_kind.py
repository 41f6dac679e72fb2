from referee.games import kinds

NEW = "pebbles new Ann Bob --rule heap=7"


def test_it_gets_the_log_undo_amend_and_export(pebbles):
    pebbles("pebbles new Ann Bob", "take a 3", "take b 1", "note tea")
    assert pebbles.refuses("take b 1", rule="P2")["code"] == "out_of_turn"
    assert pebbles("undo")["removed"] == [{"n": 4, "command": "note tea"}]
    assert pebbles("amend 2 take Ann 2")["changed"][0]["events"][0]["left"] == 4
    pebbles("rename Bob Cy", "take Ann 1")
    assert pebbles("take Cy 3")["winners"] == ["Cy"]
    assert pebbles.log() == [NEW.replace("Bob", "Cy"), "take Ann 2", "take Cy 1", "take Ann 1", "take Cy 3"]
    assert pebbles.copy_by_export().content("status") == pebbles.content("status")
    assert pebbles("games")["games"][0]["winners"] == ["Cy"]


def test_it_gets_scripts_help_and_rules(pebbles):
    assert pebbles(pebbles.script("pebbles new Ann Bob --rule heap=11\ntake Ann 3\nstatus"))["heap"] == 8
    assert "Pebbles" in pebbles.text("help all")
    assert "pebbles take Ann 2" in pebbles.text("help take")
    assert [rule["id"] for rule in pebbles("rules pebbles")["rules"]] == ["P1", "P2"]


def test_it_gets_a_tournament(pebbles):
    pebbles("tournament new --game pebbles --rounds 1 --table-size 2 --seed 1", "tournament add Ann Bob Cy Di")
    (first, second), (third, fourth) = (table["players"] for table in pebbles("tournament seat")["tables"])
    pebbles(f"take {first} 3 -t r1t1", f"take {second} 3 -t r1t1", f"take {first} 1 -t r1t1")
    pebbles(f"tournament report r1t2 {third}=0 {fourth}=1")
    standings = pebbles("tournament standings")["standings"]
    assert {row["player"] for row in standings if row["rank"] == 1} == {first, fourth}


def test_what_it_does_not_offer_is_refused(pebbles):
    pebbles("pebbles new Ann Bob")
    assert pebbles.refuses("hand Ann")["code"] == "dealt_game"
    pebbles.refuses("tournament new --game pebbles --rounds 1 --table-size 2 --deal", 2)


def test_the_list_says_of_each_kind_what_its_folder_offers():
    for name, listing in kinds.KINDS.items():
        kind = kinds.load(name)
        assert (name, name) == (kind.ruleset.KIND, kind.commands.name)
        assert (listing.is_for_tables, listing.has_cards) == (bool(kind.ruleset.TABLE), bool(kind.cards))
