"""Which command some words name. A module of commands is imported only when one of them is used."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from referee.framework.declaration import Command, CommandGroup
from referee.framework.session import Session
from referee.games import kinds
from rulesets.errors import N_, InputError, RefereeError, Text
from rulesets.packs import hinted
from rulesets.words import fold, pick, spellings, unknown

# The commands that need no word before them, by their modules in `referee.commands.general`.
_MODULES = {
    "record": ("status", "games", "log", "export", "note", "leave", "abandon", "report"),
    "corrections": ("undo", "redo", "amend", "rename"),
    "program": ("run", "shell", "use", "rules", "help", "pack"),
    "dealt": ("hand", "pass", "autoplay", "stock", "shuffle", "dealer"),
    "hint": ("hint",),
    "play": ("play",),
    "simulate": ("simulate",),
    "page": ("page",),
    "serve": ("serve",),
    "maintenance": ("verify", "backup", "restore", "salvage"),
    "merge": ("merge",),
    "league": ("league",),
}
GENERAL = {name: f"referee.commands.general.{module}" for module, names in _MODULES.items() for name in names}
FOR_SCRIPTS = ("pack", "stock", "shuffle", "dealer")  # nobody types these, so no list offers them

# Chinese names of those and of the families: Taiwan's first, then any simplified form.
CHINESE = {
    "status": "狀態 状态",
    "games": "牌局",
    "log": "紀錄 記錄 纪录 记录",
    "export": "匯出 导出 汇出",
    "note": "備註 备注",
    "leave": "離開 离开",
    "abandon": "放棄 放弃",
    "report": "回報 回报",
    "undo": "復原 复原 撤销",
    "redo": "重做",
    "amend": "修改",
    "rename": "改名",
    "run": "執行 执行",
    "shell": "互動 互动",
    "use": "使用",
    "rules": "規則 规则",
    "help": "說明 说明",
    "hand": "手牌",
    "hint": "提示",
    "pass": "過 过",
    "autoplay": "自動 自动",
    "play": "玩 遊玩 游玩",
    "simulate": "模擬 模拟",
    "page": "網頁 网页",
    "serve": "分享",
    "verify": "驗證 验证",
    "backup": "備份 备份",
    "restore": "還原 还原",
    "salvage": "搶救 抢救",
    "merge": "合併 合并",
    "league": "聯賽 联赛",
    "election": "選舉之戰 選舉 选举之战 选举",
    "island": "鬼島 鬼岛",
    "escape": "逃出總統府 逃出 逃出总统府",
    "other": "其他",
    "tournament": "賽事 比賽 赛事 比赛",
    "cards": "卡牌",
}
_IN_ENGLISH = {other: name for name, others in CHINESE.items() for other in others.split()}

# The families that are not games: each one's title and module.
_OTHER_FAMILIES = {
    "tournament": (N_("Tournaments"), "referee.tournament.commands"),
    "cards": (N_("Known cards and packs"), "referee.commands.general.cards"),
}

Resolved = tuple[Command | CommandGroup, list[str]]  # what some words name, and the words after it


def family_titles() -> dict[str, str]:
    games = {kind: kinds.title(kind) for kind in kinds.KINDS}
    return games | {name: title for name, (title, _module) in _OTHER_FAMILIES.items()}


@cache
def _commands_in(module: str) -> CommandGroup:
    commands: CommandGroup = import_module(module).commands
    return commands


def family(name: str) -> CommandGroup:
    if name in _OTHER_FAMILIES:
        _title, module = _OTHER_FAMILIES[name]
        return _commands_in(module)
    return kinds.load(name).commands


def everything() -> Iterator[Command]:
    for name, module in GENERAL.items():
        yield _commands_in(module).commands[name]
    for name in family_titles():
        yield from family(name).commands.values()


def kind_in_use(session: Session) -> str | None:
    try:
        return session.header().kind
    except RefereeError:
        return None


def first_words(kind: str | None, *, in_chinese: bool = False) -> list[str]:
    """What a line may start with, while a game of this kind is in use."""
    own = family(kind) if kind else CommandGroup()
    if in_chinese:
        return [others.split()[0] for others in (*own.chinese.values(), *CHINESE.values())]
    general = (name for name in GENERAL if name not in FOR_SCRIPTS)
    return [*own.commands, *general, *family_titles()]


def chinese_name(subject: Command | CommandGroup) -> str | None:
    of_family = subject.family if isinstance(subject, Command) else ""
    names = family(of_family).chinese if of_family else CHINESE
    others = names.get(str(subject.name))
    return others.split()[0] if others else None


def resolve(session: Session, words: list[str]) -> Resolved:
    """A family's name alone gives the family. A game's own command needs no family before it."""
    word = fold(words[0])
    word = _IN_ENGLISH.get(word, word)
    rest = words[1:]
    if word in GENERAL:
        return _commands_in(GENERAL[word]).commands[word], rest
    if word in family_titles():
        return _in_family(session, family(word), rest)

    kind = kind_in_use(session)
    if kind and (command := family(kind).find(word)):
        return command, rest

    of_other_games = [command for other in kinds.KINDS if (command := family(other).find(word))]
    if len(of_other_games) > 1:
        raise _ambiguous(session, word, of_other_games)
    if session.source == "shell" and (name := _by_prefix(word, kind)):
        return resolve(session, [name, *rest])
    if of_other_games:
        return of_other_games[0], rest

    for other in _OTHER_FAMILIES:
        if command := family(other).find(word):
            return command, rest
    raise _no_such_command(words[0])


def _no_such_command(word: str) -> InputError:
    names = [name for kind in kinds.KINDS for name in first_words(kind, in_chinese=not word.isascii())]
    return hinted(unknown(word, Text("command"), names), Text("`help` lists the commands."))


def _in_family(session: Session, commands: CommandGroup, words: list[str]) -> Resolved:
    if not words:
        return commands, []
    if command := commands.find(fold(words[0])):
        return command, words[1:]
    name = pick(words[0], Text("command"), spellings(tuple(commands.commands)), prefix=session.source == "shell")
    return commands.commands[name], words[1:]


def _by_prefix(word: str, kind: str | None) -> str | None:
    offered = first_words(kind, in_chinese=not word.isascii())
    names = tuple(name for name in offered if name != "play")  # which the shell cannot run, and `pl` is `place`
    if word and any(name.startswith(word) for name in names):
        return pick(word, Text("command"), spellings(names))
    return None


def _ambiguous(session: Session, word: str, commands: list[Command]) -> InputError:
    if word != "new" and not session.line.help:
        session.header()  # say first why no game is in use
    paths = [command.path for command in commands]
    return InputError("ambiguous", "'{word}' could be any of: {found}. Type more of it.", word=word, found=paths)
