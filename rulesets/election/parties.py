"""The names by which one party goes. They are used as a line is typed: the count compares what was stored."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache, lru_cache

from rulesets.election.cards import INDEPENDENT
from rulesets.words import look_of

# Each row is one party: its full and short names in both scripts, and its English name and initials.
_PARTIES = (
    "中國國民黨, 國民黨, 中国国民党, 国民党, KMT, Kuomintang, Guomindang, Chinese Nationalist Party",
    "民主進步黨, 民進黨, 民進, 民主进步党, 民进党, 民进, DPP, Democratic Progressive Party",
    "台灣民眾黨, 民眾黨, 台灣民衆黨, 民衆黨, 台湾民众党, 民众党, TPP, Taiwan People's Party",
    "時代力量, 時代力量黨, 時力, 时代力量, 时代力量党, 时力, NPP, New Power Party",
    "親民黨, 亲民党, PFP, People First Party",
    "新黨, 新党, NP, New Party",
    "台灣團結聯盟, 台聯, 台聯黨, 台湾团结联盟, 台联, 台联党, TSU, Taiwan Solidarity Union",
    "台灣基進, 台灣基進黨, 基進黨, 基進, 台湾基进, 台湾基进党, 基进党, 基进, TSP, Taiwan Statebuilding Party",
    "台灣綠黨, 綠黨, 台湾绿党, 绿党, GPT, Green Party Taiwan, Taiwan Green Party, Green Party",
    "社會民主黨, 社民黨, 社会民主党, 社民党, SDP, Social Democratic Party",
    "無黨團結聯盟, 無盟, 无党团结联盟, 无盟, NPSU, Non-Partisan Solidarity Union",
    "民國黨, 民国党, MKT, Minkuotang",
    "中華統一促進黨, 統一促進黨, 統促黨, 中华统一促进党, 统一促进党, 统促党, CUPP, Chinese Unification Promotion Party",
    "勞動黨, 劳动党, Labor Party",
    "樹黨, 树党, Trees Party",
    "小民參政歐巴桑聯盟, 歐巴桑聯盟, 小歐盟, 小民参政欧巴桑联盟, 欧巴桑联盟, 小欧盟",
    f"{INDEPENDENT}, 無黨, 無黨籍, 無黨派, 無黨無派, 無黨派人士, 無政黨, 無所屬, 未經政黨推薦, 獨立, 獨立參選, "
    "獨立參選人, 无党, 无党籍, 无党派, 无党无派, 无党派人士, 无政党, 无所属, 未经政党推荐, 独立, 独立参选, 独立参选人, "
    "independent, independents, indep, ind, no party, nonpartisan, unaffiliated, —",
)


def _letters(name: str) -> str:
    """Return the name without the spaces and punctuation that people put in or leave out."""
    return re.sub(r"[\s.'’()_-]", "", look_of(name)).replace("党", "黨")


@cache
def _usual_names() -> dict[str, str]:
    """Map every usual name to the first name in its row."""
    rows = [row.split(", ") for row in _PARTIES]
    return {_letters(name): row[0] for row in rows for name in row}


def _usual_party(name: str) -> str | None:
    """Return the party that has this name, or both of the names in `國民黨 (KMT)`."""
    usual = _usual_names()
    letters = _letters(name)
    parties = {usual.get(part) for part in re.findall(r"[a-z]+|[^a-z]+", letters)}
    return usual.get(letters) or (parties.pop() if len(parties) == 1 else None)


@lru_cache(maxsize=256)
def party_key(name: str) -> str:
    """Return the form in which all the names of one party are equal. For an independent it is `INDEPENDENT`."""
    return _usual_party(name) or look_of(name)


def nearly_the_same(name: str, parties: Iterable[str]) -> str | None:
    """Return another party of which this name may be a slip, if there is one."""
    for other in parties:
        if party_key(other) in (party_key(name), INDEPENDENT) or (_usual_party(name) and _usual_party(other)):
            continue
        if any(_is_near(mine, theirs) for mine in _names_of(name) for theirs in _names_of(other)):
            return other
    return None


def _names_of(name: str) -> list[str]:
    party = _usual_party(name)
    return [other for other, usual in _usual_names().items() if usual == party] or [_letters(name)]


def _is_near(one: str, other: str) -> bool:
    if len(one) == len(other) > 2 and sum(mine != theirs for mine, theirs in zip(one, other, strict=True)) == 1:
        return True
    short, long = sorted((re.sub("(party|黨)$", "", name) for name in (one, other)), key=len)
    if sorted(short) == sorted(long):
        return True
    if len(short) > 1 and (long.startswith(short) or long.endswith(short)) and (len(short) > 2 or not short.isascii()):
        return True
    return SequenceMatcher(None, short, long).ratio() >= 0.8
