"""The levels file. Its shape is checked here, and its rules by the game server."""

import json
import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, JsonValue, ValidationError, model_validator

from portal.game_server import Json

LEVELS_FILE = Path(__file__).with_name("levels.toml")

# A seed is also its level's address.
Seed = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$", max_length=128)]


class BadLevelsFile(Exception):
    pass


class Chapter(BaseModel, extra="forbid"):
    name: str = Field(min_length=1)
    about: str = ""
    seeds: list[Seed] = Field(min_length=1)
    variant: str
    house_rules: dict[str, JsonValue] = Field(default={}, alias="houseRules")

    @property
    def rules(self) -> Json:
        return {"variant": self.variant, "houseRules": self.house_rules}

    @property
    def deals(self) -> dict[str, str]:
        """Each seed's NewGame request as text, which names the level in the database."""
        return {
            each: json.dumps(self.rules | {"seed": each}, sort_keys=True) for each in self.seeds
        }


class _LevelsFile(BaseModel, extra="forbid"):
    chapters: list[Chapter] = Field(min_length=1)

    @model_validator(mode="after")
    def _has_each_seed_once(self) -> Self:
        seeds = Counter(seed for chapter in self.chapters for seed in chapter.seeds)
        seed, count = seeds.most_common(1)[0]
        if count > 1:
            raise ValueError(f'the seed "{seed}" is used {count} times')
        return self


def read_chapters(path: Path = LEVELS_FILE) -> list[Chapter]:
    try:
        return _LevelsFile.model_validate(tomllib.loads(path.read_text("utf-8-sig"))).chapters
    except OSError as error:
        raise BadLevelsFile(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise BadLevelsFile(f"{path} is not UTF-8. Save it in that encoding.") from error
    except tomllib.TOMLDecodeError as error:
        raise BadLevelsFile(f"{path} is not TOML: {error}.") from error
    except ValidationError as error:
        faults = (f"{_place(path, each['loc'])}: {each['msg']}." for each in error.errors())
        raise BadLevelsFile("\n".join(faults)) from error


def _place(path: Path, steps: tuple[int | str, ...]) -> str:
    """Such as "levels.toml, chapters #2, seeds #1", counting from 1."""
    words = (f" #{step + 1}" if isinstance(step, int) else f", {step}" for step in steps)
    return str(path) + "".join(words)
