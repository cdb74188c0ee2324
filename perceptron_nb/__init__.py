"""Learn the perceptron step by step. Each public name is imported on first use."""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "messages",
    "use_language": "messages",
    "perceptron": "learn.perceptron",
    "mangoes": "data.sets",
    "penguins": "data.sets",
    "Panel": "draw.scene",
    "Scene": "draw.scene",
    "plot": "draw.plot",
    "stepper": "widgets.stepper",
    "be_the_perceptron": "widgets.quiz",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
