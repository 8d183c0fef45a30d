"""A uniform sample of a stream, kept on disk so that memory grows with neither of them."""

import hashlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

_ABOVE_ALL_KEYS = 1 << 63


class Reservoir:
    """Keeps the `size` texts with the lowest seeded hashes, or all if `size` is 0.

    A repeated text has one hash and so one chance, and the order of the stream has no effect.
    With `as_listed`, each place in the stream has its own chance, and the order is kept.
    """

    def __init__(self, file: Path, size: int, seed: int, *, as_listed: bool) -> None:
        self._size, self._seed, self._as_listed = size, seed, as_listed
        self._bound = _ABOVE_ALL_KEYS
        self._stored = self.offered = 0
        self._database = sqlite3.connect(file)
        self._database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            "CREATE TABLE sample (key INTEGER PRIMARY KEY, place INTEGER, text TEXT)"
        )

    def offer(self, text: str) -> None:
        self.offered += 1
        identity = f"{self._seed} {self.offered if self._as_listed else text}"
        key = int.from_bytes(hashlib.blake2b(identity.encode(), digest_size=8).digest()) >> 1
        if key < self._bound:
            insert = "INSERT OR IGNORE INTO sample VALUES (?, ?, ?)"
            self._stored += self._database.execute(insert, (key, self.offered, text)).rowcount
            if self._size and self._stored >= 2 * self._size:
                self._trim()

    def finish(self) -> tuple[int, Iterator[str]]:
        """How many texts were drawn, and those texts."""
        if 0 < self._size < self._stored:
            self._trim()
        order = "place" if self._as_listed else "key"
        rows = self._database.execute(f"SELECT text FROM sample ORDER BY {order}")
        return self._stored, (text for (text,) in rows)

    def close(self) -> None:
        self._database.close()

    def _trim(self) -> None:
        first_too_many = "SELECT key FROM sample ORDER BY key LIMIT 1 OFFSET ?"
        (self._bound,) = self._database.execute(first_too_many, (self._size,)).fetchone()
        self._database.execute("DELETE FROM sample WHERE key >= ?", (self._bound,))
        self._stored = self._size
