import pytest

PLAYERS = "Ann Bob Cy Di 小美 'Lee, Jo'"
ROUND = {"r1t1": ["Ann", "Bob", "Cy"], "r1t2": ["Di", "小美", "Lee, Jo"]}
ROWS = 'Ann,Bob,Cy\nDi,小美,"Lee, Jo"\n'
SEATS = [(name, n, seat) for n, names in enumerate(ROUND.values(), 1) for seat, name in enumerate(names, 1)]
FILES = {
    "rows": ROWS,
    "rows under a title": "Friday open,,\n\n" + ROWS,
    "numbered rows": "2;di;小美;Lee, Jo;-\n1;ANN;Bob;Cy;\n",
    "headed rows": "Table\tPlayer 1\tPlayer 2\tPlayer 3\tNote\n1\tAnn\tBob\tCy\tdoor\n2\tDi\t小美\tLee, Jo\n",
    "typed": "第一桌：Ann Bob Cy\n第二桌：Di、小美、Lee, Jo\n",
    "labelled": 'Round 1\nTable 1: Ann, Bob, Cy\nTable 2: Di, 小美, "Lee, Jo"\n',
    "columns": "".join(f'"{name}",{n}\n' for name, n, _ in SEATS),
    "counted columns": "".join(f"{k}\tT{n}\t{name}\n" for k, (name, n, _) in enumerate(SEATS, 1)),
    "seats": "座位;姓名;社團;桌號\n" + "".join(f"{seat};{name};北;{n}\n" for name, n, seat in sorted(SEATS)[::-1]),
    "rounds": "Round;Table;Name\n" + "".join(f"1;{n};{name}\n2;{3 - n};{name}\n" for name, n, _ in SEATS),
}


def seats(answer):
    return {table["game"]: table["players"] for table in answer["tables"]}


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file.csv").write_text(text, "utf-8")
        return "--from file.csv"

    return save


@pytest.fixture
def event(table):
    table("tournament new --game island --rounds 2 --table-size 3 --seed 1", f"tournament add {PLAYERS}")
    return table


@pytest.fixture
def seated(event, saved):
    event(f"tournament seat {saved(ROWS)}")
    return event


def finish_round(table):
    table("tournament report r1t1 Ann=9 Bob=5 Cy=1", "tournament report r1t2 Di=9 小美=5 'Lee, Jo=1'")


@pytest.mark.parametrize(
    ("text", "options", "names"),
    [
        ("First Name,Last Name\nMay,Wu\nZoe,\n", "--column 1 --column 2", "May Wu|Zoe"),
        ("姓,名\n陳,怡君\n林,Amy\n", "--column 姓 --column 名", "陳怡君|林 Amy"),
        ("Timestamp,Your full name\n2024/5/1 下午 3:04:05,May\n5/2/2024 9:00 PM,Zoe\n", "--column 2", "May|Zoe"),
        ("When,Who\n1 May 2024,May\n2024-05-02T09:00Z,Zoe\n", "", "May|Zoe"),
        ("Name,Fee\nMay,100\nZoe,100\nTotal,200\n", "", "May|Zoe"),
        ("May,1200\nZoe,1300\n", "", "May|Zoe"),
        ("May\nMark 2\nJan 3rd\n", "", "May|Mark 2|Jan 3rd"),
    ],
)
def test_columns_and_headings(event, saved, text, options, names):
    assert event(f"tournament add {saved(text)} {options}")["added"] == names.split("|")


def test_an_update_adds_only_the_new_and_learns_clubs(event, saved):
    event("tournament drop Bob")
    roster = saved("Name,Club\nann,North\nBob,-\nZoe,north\nZOE,\nYan,-\n")
    event.refuses(f"tournament add {roster}", 2)
    assert event.refuses(f"tournament add {roster} --update --apart Team", 2)["code"] == "which_column"
    answer = event(f"tournament add {roster} --update --apart club")
    assert (answer["added"], answer["already_in"], answer["repeated"]) == (["Zoe", "Yan"], ["Ann", "Bob"], ["Zoe"])
    status = event("tournament status")
    assert (status["apart"], status["dropped"]) == ([["Ann", "Zoe"]], ["Bob"])
    log = event("tournament log")
    assert event(f"tournament add {roster} --update --apart club")["added"] == []
    assert event("tournament log") == log


@pytest.mark.parametrize("form", FILES)
def test_a_round_reads_the_same_however_it_is_written(event, saved, form):
    assert seats(event(f"tournament seat {saved(FILES[form])}")) == ROUND


def test_every_fault_of_a_round_has_its_row(event, saved):
    event("tournament drop Di")
    text = "Name,Table\nAnn,1\nBbo,1\nann,1\nDi,2\nCy,x\n小美,\n"
    faults = event.refuses(f"tournament seat {saved(text)}", 2)["faults"]
    assert [fault["row"] for fault in faults] == [3, 4, 5, 5, 6, 7]
    assert "Nearest: Bob" in faults[0]["message"]


@pytest.mark.parametrize(
    "text", ["", "Ann\nBob\nCy\n", "Ann,Bob,Cy,Dii\n", "Table 1,Table 2,Table 3\nAnn,Bob,Cy\n", "Ann,1,2\nBob,1,2\n"]
)
def test_a_round_in_doubt_is_refused(event, saved, text):
    event.refuses(f"tournament seat {saved(text)}", 2)


def test_a_given_round_tells_who_is_left_out_and_what_it_breaks(event, saved):
    event("tournament pin Ann 1", "tournament apart Bob Cy Di")
    answer = event(f"tournament seat {saved('3,Ann,Bob,Cy')}")
    assert seats(answer) == {"r1t3": ["Ann", "Bob", "Cy"]}
    assert answer["unseated"] == ["Di", "小美", "Lee, Jo"]
    assert [wish["message"] for wish in answer["unmet"]] == [
        "Ann is pinned to table 1, but is at r1t3.",
        "Bob, Cy are to be kept apart, but share r1t3.",
    ]


def test_tables_of_three_exchange_players(seated):
    seated("tournament pin Ann 1", "tournament apart Di Bob")
    answer = seated("tournament swap Ann Di")
    assert seats(answer) == {"r1t1": ["Di", "Bob", "Cy"], "r1t2": ["Ann", "小美", "Lee, Jo"]}
    assert len(answer["unmet"]) == 2
    assert seated.refuses("tournament swap Bob Cy")["code"] == "already_entered"
    seated("tournament report r1t1 Di=3 Bob=2 Cy=1")
    assert seated.refuses("tournament swap Ann Di")["code"] == "table_started"


def test_latecomers_get_a_table(seated):
    seated("tournament add Xia Yan Zoe")
    assert seated.refuses("tournament swap Ann Zoe")["code"] == "not_seated"
    assert seated.refuses("tournament table Xia Yan")["code"] == "player_count"
    assert seated.refuses("tournament table Xia Yan Ann")["code"] == "already_entered"
    assert seats(seated("tournament table Xia Yan Zoe")) == ROUND | {"r1t3": ["Xia", "Yan", "Zoe"]}
    assert seats(seated("tournament undo", "tournament status")) == ROUND


def test_status_tells_names_apart_and_marks_a_drop(seated):
    seated("tournament drop Di")
    assert "r1t2: Di (dropped), 小美, 'Lee, Jo'\n" in seated.text("tournament status")
    assert "t2: Di, 小美, 'Lee, Jo'" in seated.text("tournament log")


def test_status_of_an_earlier_round_by_name(seated, saved):
    finish_round(seated)
    assert seated(f"tournament seat {saved('Ann,Bob,Di')}")["repeats"] == 1
    answer = seated("tournament status --round 1 --by-name")
    assert (answer["round"], seats(answer)) == (1, ROUND)
    assert [seat["player"] for seat in answer["seats"]] == ["Ann", "Bob", "Cy", "Di", "Lee, Jo", "小美"]
    seated.refuses("tournament status --round 3", 2)


def test_only_those_who_made_the_cut_have_seats(seated):
    finish_round(seated)
    seated("tournament cut 4")
    assert "will not be seated: Zoe" in seated.text("tournament add Zoe")
    answer = seated("tournament seat")
    assert answer["unseated"] == []
    assert "did not make the cut" in seated.refuses("tournament move Cy r2t1")["message"]


def test_a_late_entry_is_told_that_they_are_checked_in(table):
    table("tournament new --game other --rounds 1")
    assert "Checked in" not in table.text("tournament add Ann Bob")
    table("tournament checkin Ann")
    assert "Checked in: Zoe" in table.text("tournament add Zoe")
