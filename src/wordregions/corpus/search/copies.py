"""Count the copies of each usage on disk, so that memory does not grow with a corpus."""

import sqlite3
from collections import Counter


class CopyCounter(Counter[int]):
    """Only getting and setting work. SQLite keeps the counts in a temporary file."""

    def __init__(self) -> None:
        self.database = sqlite3.connect("")
        self.database.execute("CREATE TABLE counts (key INTEGER PRIMARY KEY, count)")

    def __getitem__(self, key: int) -> int:
        row = self.database.execute("SELECT count FROM counts WHERE key = ?", (key - 2**63,)).fetchone()
        return row[0] if row else 0

    def __setitem__(self, key: int, count: int) -> None:
        self.database.execute("REPLACE INTO counts VALUES (?, ?)", (key - 2**63, count))

    def close(self) -> None:
        self.database.close()
