"""The JSON that browsers may send. A body that does not fit is refused with its fault."""

from typing import Self

from flask import request
from pydantic import BaseModel, Field

from portal.game_server import Json


class Body(BaseModel):
    @classmethod
    def read(cls) -> Self:
        return cls.model_validate_json(request.data)


class Win(Body):
    receipt: str


class State(BaseModel):
    sealed: str


class Look(Body):
    state: State

    @property
    def handle(self) -> str:
        return self.state.sealed


class Turn(Look):
    moves: list[Json] = Field(min_length=1, max_length=1)
