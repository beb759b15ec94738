"""What a host can change. Each setting comes from the variable PERCEPTRON_<NAME>."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from perceptron.limits import COUNTS, DEFAULT_LIMITS, Limits


@dataclass(frozen=True)
class HostSettings:
    prefix: str = ""
    frame_ancestors: str = "*"
    cache_dir: Path = field(default_factory=lambda: user_cache_path("perceptron-lab"))
    redis_url: str = ""
    cache_minutes: int = 60
    cache_megabytes: int = 500
    heavy_jobs: int = 2
    lan_address: str = ""
    proxies: int = 0
    limits: Limits = DEFAULT_LIMITS


def from_environment(environment: Mapping[str, str] = os.environ) -> HostSettings:
    known = {f"PERCEPTRON_MAX_{name.upper()}" for name in COUNTS}
    for name in environment:
        if name.startswith("PERCEPTRON_MAX_") and name not in known:
            print(f"{name} is ignored: the limits are {', '.join(COUNTS)}.", file=sys.stderr)
    limits = Limits(**_overrides(DEFAULT_LIMITS, "PERCEPTRON_MAX_", environment))
    return HostSettings(
        **{**_overrides(HostSettings(), "PERCEPTRON_", environment), "limits": limits}
    )


def _overrides(defaults: Any, prefix: str, environment: Mapping[str, str]) -> dict[str, Any]:
    found = {}
    for each in fields(defaults):
        name = prefix + each.name.upper()
        if text := environment.get(name):
            kind = type(getattr(defaults, each.name))
            if kind is int and not text.isdecimal():
                raise SystemExit(f"{name} must be a whole number, not {text!r}.")
            found[each.name] = kind(text)
    return found


def host() -> HostSettings:
    """The settings of the app that is answering this request."""
    from flask import current_app  # late, since the command reads the settings and needs no Flask

    settings: HostSettings = current_app.extensions["host"]
    return settings
