"""Which browsers the host has chosen to lend the table their camera and their microphone."""

import secrets
import threading
import time
from contextlib import suppress
from typing import Any, Literal

from companion.access.phones import SCRIPT, Phone
from companion.games.core.errors import require
from companion.store.database import NotStored
from companion.table.service import TableService
from companion.vision.camera.protocol import Aim
from companion.vision.camera.service import CameraService
from hardware.cameras import sent

Part = Literal["camera", "microphone"]

LENDERS = "lenders"  # the setting that has each part's phone, as its `id` and `label`
OWN_AIM = "own_aim"  # the setting that keeps the box's own camera's aim while another is in use
OFFER_SECONDS = 300
NO_CAMERA = "This table was started with no camera: start it with --camera phone."


class Lending:
    """One browser at a time sends each part. The host's may take one, and so may one that scanned an offer.

    A choice outlasts a restart, but the box looks through its own camera until the chosen one sends again.
    Any thread may call it.
    """

    def __init__(self, table: TableService, camera: CameraService) -> None:
        self._table, self._camera = table, camera
        self._lenders: dict[str, Any] = table.setting(LENDERS, {})
        self._offer, self._offered_until = "", 0.0
        self._invited: set[str] = set()
        self._in_use: sent.SentCamera | None = None
        self._lock = threading.RLock()
        with suppress(NotStored):  # a full disk must not keep the table from starting
            self._give_back_aim()

    def offer(self) -> str:
        """A fresh secret for a QR code, which works until a phone has used it to take a part."""
        self._offer, self._offered_until = secrets.token_urlsafe(12), time.monotonic() + OFFER_SECONDS
        return self._offer

    def require_offered(self, secret: str) -> None:
        is_right = secrets.compare_digest(secret.encode(), self._offer.encode())
        require(
            is_right and time.monotonic() < self._offered_until, "That code has run out: scan a fresh one."
        )

    def invite(self, phone: Phone) -> None:
        self._invited.add(phone.id)

    def may_take(self, phone: Phone) -> bool:
        lends = any(lender["id"] == phone.id for lender in self._lenders.values())
        return phone.role == "host" or phone.id in self._invited or lends

    def take(self, part: Part, phone: Phone) -> None:
        """Makes this phone the one that sends the part."""
        require(
            self.may_take(phone), "Only the host, or a phone that has scanned the host's code, may do that."
        )
        require(part != "camera" or self._camera.own_camera is not None, NO_CAMERA)
        with self._lock:
            self._keep({**self._lenders, part: {"id": phone.id, "label": phone.label}})
            if phone.role != "host":
                self._offered_until = 0.0
            if part == "camera":
                self._use_sent_camera(aim_anew=True)

    def stop(self, part: Part, phone: Phone) -> None:
        """Ends the loan of a part. A lender that the host stops needs a fresh code to lend again."""
        with self._lock:
            lender = self._lender(part)
            require(phone.role == "host" or phone.id == lender, "Only the host may stop another phone.")
            self._keep({other: kept for other, kept in self._lenders.items() if other != part})
            if phone.id == lender:
                self._invited.add(phone.id)
            else:
                self._invited.discard(lender or "")
            if part == "camera" and self._camera.own_camera:
                self._in_use = None
                self._camera.look_through(self._camera.own_camera)
                self._give_back_aim()

    def require_chosen(self, part: Part, phone: Phone) -> None:
        is_chosen = phone is SCRIPT or phone.id == self._lender(part)
        require(is_chosen, f"The host has not chosen this browser as the {part}.")

    def camera_for(self, phone: Phone) -> sent.SentCamera:
        """The camera that this sender's frames go to, which the table then looks through."""
        self.require_chosen("camera", phone)
        with self._lock:
            has_own = self._camera.own_camera is not sent.awaited
            require(self._camera.own_camera is not None, NO_CAMERA)
            require(
                phone is not SCRIPT or not has_own or self._lender("camera") is not None,
                "This table has a camera of its own: start it with --camera phone to send frames.",
            )
            camera = self._in_use or self._use_sent_camera(aim_anew=has_own)
            self._camera.look_through(camera.open)
            return camera

    def _lender(self, part: Part) -> str | None:
        return str(self._lenders[part]["id"]) if part in self._lenders else None

    def _keep(self, lenders: dict[str, Any]) -> None:
        self._table.change_setting(LENDERS, lenders)
        self._lenders = lenders

    def _use_sent_camera(self, aim_anew: bool) -> sent.SentCamera:
        """Another camera's zone and places would point at the wrong cups, so they are put aside."""
        if aim_anew:
            if self._camera.own_camera is not sent.awaited and self._table.setting(OWN_AIM) is None:
                self._table.change_setting(OWN_AIM, self._camera.aim.model_dump(mode="json"))
            self._set_aim(Aim())
        self._in_use = sent.SentCamera()
        self._camera.look_through(self._in_use.open)
        return self._in_use

    def _give_back_aim(self) -> None:
        if own := self._table.setting(OWN_AIM):
            self._set_aim(Aim.model_validate(own))
            self._table.change_setting(OWN_AIM, None)

    def _set_aim(self, aim: Aim) -> None:
        self._camera.set_aim(aim)
        self._table.change_setting("aim", aim.model_dump(mode="json"))
