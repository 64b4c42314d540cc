"""Answering the modal questions."""

import random
from contextlib import contextmanager

from linreg_gui.ui.kit import prompts
from tests.data.test_edits import TYPED


class Answers:
    """At random, unless an action is `going_ahead`."""

    def __init__(self, monkeypatch, folder, tables):
        self.rng = random.Random()
        self._folder, self._tables = folder, list(tables)
        self._is_going_ahead, self._path = False, None
        for name in ("ask", "ask_text", "ask_which", "file_to_open", "files_to_open", "file_to_save"):
            monkeypatch.setattr(prompts, name, getattr(self, name))

    @contextmanager
    def going_ahead(self, path=None):
        """Nothing is cancelled, and this is the file that is asked for."""
        self._is_going_ahead, self._path = True, path
        try:
            yield
        finally:
            self._is_going_ahead, self._path = False, None

    def ask(self, parent, question, answers, cancel=""):
        if "discard" in answers and (self._is_going_ahead or self.rng.random() < 0.5):
            return "discard"
        return self.rng.choice(list(answers) if self._is_going_ahead else [*answers, None])

    def ask_text(self, *_):
        return self.rng.choice([*TYPED, None])

    def ask_which(self, parent, title, items):
        return self.rng.randrange(len(items))

    def file_to_open(self, *_):
        return self._path or self.rng.choice([*self._tables, self._folder / "out.linreg"])

    def files_to_open(self, *_):
        return [self._path] if self._path else self.rng.sample(self._tables, self.rng.randrange(3))

    def file_to_save(self, parent, title, stem, kinds, variant=None):
        if self._path and self._path.suffix in kinds:
            return self._path
        return self._folder / f"out{self.rng.choice(list(kinds))}"
