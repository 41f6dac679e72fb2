PACK = """format = 1
game = "island"
role = [{ number = 33, name = "O'Neil", politics = 2, management = 4, conscience = 3, price = 5, skill = "cash+1" }]
"""


def test_a_rebuilt_game_knows_the_sample_pack(table):
    table("island new A B C --pack sample")
    assert table.text("export").count("\n") == 1
    assert table.copy_by_export()("role B 2")["command"] == table("role B 2")["command"]


def test_a_rebuilt_game_knows_a_pack_that_the_new_file_lacks(table, tmp_path):
    (tmp_path / "mine.toml").write_text(PACK, "utf-8")
    table("island new A B C --pack mine.toml", "role A 1:1:1:1")
    (tmp_path / "mine.toml").unlink()
    copy = table.copy_by_export()
    assert copy.log() == table.log()
    assert copy.text("export") == table.text("export")
    assert copy("role B 33")["events"][0]["role"] == "33:2:4:3:5:O'Neil"


def test_a_scripts_pack_is_for_one_game_only(table, tmp_path):
    (tmp_path / "mine.toml").write_text(PACK, "utf-8")
    script = table("island new A B C --pack mine.toml", "export")["script"]
    table(table.script(script.replace("--name g1", "--name g2") + "island new A B C"))
    table("role B 33 -t g2")
    assert table.refuses("role B 33 -t g3", 2)["code"] == "unknown_name"
    table.refuses("pack {}", 2)


def test_an_amended_pack_goes_with_undo_and_comes_back_with_redo(table):
    table("island new A B C", "amend 1 island new A B C --pack sample", "undo")
    assert table.refuses("role B 2", 2)["code"] == "unknown_name"
    assert "--pack" not in table.text("export")
    table("redo", "amend 1 island new A B C D", "rename D E", "role B 2")
    assert "--pack sample" in table.text("export")


def test_an_amended_pack_gives_way_to_the_first_again(table, tmp_path):
    (tmp_path / "mine.toml").write_text(PACK, "utf-8")
    table("island new A B C --pack sample", "amend 1 island new A B C --pack mine.toml")
    table.refuses("role B 2", 2)
    assert table("undo", "role B 2")["events"][0]["role"].startswith("2:")
