"""The Chinese has one word for one thing, and that is the rulebook's word wherever a rulebook has one."""

import re

import pytest

from tools import messages
from tools.docs import ROOT

# Each word has a pattern of the synonyms that it stands in place of.
FROM_THE_RULEBOOKS = {
    "牌庫": "(?<!棄)牌堆",
    "抽卡": "抽牌",
    "捨棄": "棄掉|棄牌(?!堆)",
    "新聞卡": "新聞牌",
    "議員卡": "議會卡",
    "當選人": "當選者",
    "退出選舉": "退選",
    "最年輕": "年紀最小",
    "順時鐘": "順時針",
    "逃出": "逃脫",
    "凱達格蘭大道": "出口",
    "鄉民": "抗議者",
    "待售區": "市場",
    "購買": "聘|雇用",
    "利息": "收益|收入",
    "股息": "股利",
    "起始資本": "起始現金",
    "選票價格": "(?<!選)票價",
    "玩家": "選手",
}
OUR_OWN = {
    "卡片": "卡牌|張牌|實體牌",
    "持有者": "擁有者",
    "獲勝者": "贏家",
    "牌局": "對局",
    "牌組": "卡包",
    "指令稿": "腳本",
    "取消標記": "移除標記",
    "復原": "悔棋",
    "損壞": "損毀",
    "規則書": "說明書",
    "本工具": "本程式|我們",
    "比賽": "賽事",
    "排桌": "分桌",
    "占用": "佔用",
}
REJECTED = FROM_THE_RULEBOOKS | OUR_OWN


def synonyms_in(text):
    return [f"{found} should be {word}" for word, pattern in REJECTED.items() for found in re.findall(pattern, text)]


def test_the_catalogue_uses_no_rejected_synonym():
    faults = {message.id: synonyms_in(message.string) for message in messages.catalogue() if message.id}
    assert {text: found for text, found in faults.items() if found} == {}


@pytest.mark.parametrize("page", ["README.zh-TW.md", "docs/guide.zh-TW.md"])
def test_a_chinese_page_uses_no_rejected_synonym(page):
    assert synonyms_in((ROOT / page).read_text("utf-8")) == []


def test_a_synonym_is_found_but_not_inside_the_right_word():
    assert synonyms_in("牌堆、棄牌堆、票價、選票價格") == ["牌堆 should be 牌庫", "票價 should be 選票價格"]
