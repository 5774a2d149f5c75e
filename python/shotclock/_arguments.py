"""A call's arguments, in the form that the native module reads and a worker can be sent."""

import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from . import _native
from ._cases import Cases, as_json_lines
from ._environment import Environment, Make, packed
from ._players import Function, Line, Player
from ._values import Language, StrPath, flags

Subject = StrPath | Cases | Environment | Make
"""A game's name, a simulator, a path, cases, or a Gymnasium environment."""
Entry = StrPath | Function | Player
Players = Entry | Iterable[Entry] | Mapping[str, Entry]
"""Specs as the command line takes them, bots' paths and functions. A mapping names them."""


@dataclass(frozen=True)
class Arguments:
    """It holds no key: whoever plays it reads their own."""

    command: str
    subject: str
    players: list[tuple[str, str]]
    functions: dict[str, Line]
    options: list[tuple[str, str]]
    trust: bool
    cases: bytes | None = None
    added: Sequence[tuple[str, str]] = ()
    environment: str | None = None
    lang: Language | None = None

    @staticmethod
    def of(command: str, subject: Subject, players: Players, options: Mapping[str, Any]) -> "Arguments":
        if not isinstance(options.get("set") or {}, Mapping):
            raise TypeError("`set` is a dict of the game's settings, such as {'goals': 5}")
        if "dry_run" in options:
            raise ValueError("for the estimate alone, call shotclock.estimate with the same arguments")
        lang = options.get("lang")
        if lang not in (None, *get_args(Language)):
            raise ValueError(f"`lang` is 'en' or 'ja', not {lang!r}")
        paths = {key: located(options[key]) for key in ("out", "prices") if options.get(key)}
        given = {**options, **paths, "lang": None, "trust": None}
        specs: list[tuple[str, str]] = []
        functions: dict[str, Line] = {}
        for name, entry in _named(players):
            if isinstance(entry, str | os.PathLike):
                specs.append((name, located(entry)))
                continue
            player = entry if isinstance(entry, Player) else Player(entry)
            if not callable(player.function):
                raise TypeError(f"a player is a spec such as 'cpu', a path or a function, not {type(entry).__name__}")
            name = name or player.name or _free_name(player.function, functions)
            specs.append((name, player._spec()))
            functions[name] = Line(name, player.function)
        trust = bool(options.get("trust"))
        arguments = Arguments(command, "", specs, functions, flags(given), trust, lang=lang)
        if isinstance(subject, str | os.PathLike):
            return replace(arguments, subject=located(subject))
        if isinstance(subject, Environment) or callable(subject) or hasattr(subject, "action_space"):
            return replace(arguments, environment=packed(subject))
        return replace(arguments, subject="cases.jsonl", cases=as_json_lines(subject))

    def for_workers(self) -> "Arguments":
        """The same arguments with any file of cases inside them, since a worker may not see it."""
        if self.cases is not None or not _native.is_file_of_cases(self.subject):
            return self
        return replace(self, cases=Path(self.subject).read_bytes())


def located(path: StrPath) -> str:
    """With `~` expanded, as a shell would for the command."""
    return os.path.expanduser(path)


def _named(players: Players) -> Iterable[tuple[str, Entry]]:
    if isinstance(players, Mapping):
        return [(str(name), entry) for name, entry in players.items()]
    if isinstance(players, str) or not isinstance(players, Iterable):
        return [("", players)]
    return [("", entry) for entry in players]


def _free_name(function: Function, taken: Mapping[str, Line]) -> str:
    base: str = getattr(function, "__name__", type(function).__name__).strip("<>")
    names = itertools.chain([base], (f"{base}#{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)
