"""The phones that are paired with this computer.

They are kept beside the save file and not in it, so that restoring a backup cannot bring back a
revoked one. Only a digest of each secret is stored.
"""

import hashlib
import json
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from lonegeneral.codec import dump, load
from lonegeneral.engine.errors import InputError, StorageError
from lonegeneral.saves.files import explained, write_whole
from lonegeneral.saves.records import now

CODE_MINUTES = 15


@dataclass(frozen=True)
class Device:
    id: str
    name: str
    paired: str
    digest: str


class Devices:
    def __init__(self, home: Path) -> None:
        self._path = home / "devices.json"
        self._codes: dict[str, float] = {}

    def all(self) -> list[Device]:
        try:
            with explained(self._path):
                data = self._path.read_bytes() if self._path.exists() else b"[]"
            return load(json.loads(data), list[Device], str(self._path))
        except ValueError:
            raise StorageError(f"{self._path} is damaged. Delete it, and pair again.") from None

    def knows(self, secret: str) -> bool:
        """A damaged list knows nobody. The computer's own Phone page says what is wrong."""
        digest = _digest(secret).encode()
        try:
            return any(secrets.compare_digest(d.digest.encode(), digest) for d in self.all())
        except StorageError:
            return False

    def new_code(self) -> str:
        """A code that pairs one device, within a few minutes."""
        code = secrets.token_urlsafe(16)
        self._codes = {c: end for c, end in self._codes.items() if end > time.time()}
        self._codes[code] = time.time() + 60 * CODE_MINUTES
        return code

    def pair(self, code: str, name: str) -> str:
        """Spend a code, and return the secret that the device shows from now on."""
        if self._codes.get(code, 0) < time.time():
            raise InputError(
                "This code has been used or has expired. "
                "Open the Phone page on the computer, and scan a new one."
            )
        secret = secrets.token_urlsafe(32)
        self._save([*self.all(), Device(secrets.token_hex(4), name, now(), _digest(secret))])
        del self._codes[code]
        return secret

    def revoke(self, device: str) -> None:
        self._save([known for known in self.all() if known.id != device])

    def _save(self, devices: list[Device]) -> None:
        with explained(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self._path, json.dumps(dump(devices), indent=1))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
