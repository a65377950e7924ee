"""News between processes, through Redis if REDIS_URL names one.

It only makes news sooner. The sweep of the database goes on beside it, so nobody waits for
Redis, and whatever it drops is found within half a second.
"""

import json
import logging
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from queue import Full, Queue

from django.conf import settings

from foundation.access.codes import keyed_hash
from foundation.messages import InputError

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2
_RETRY_SECONDS = 0.5
_MOST_UNSENT = 1000

type Stamps = Mapping[str, int]


class Relay:
    is_listening = False

    def __init__(self, url: str) -> None:
        import redis

        try:
            self._redis = redis.Redis.from_url(
                url, socket_timeout=_PATIENCE_SECONDS, health_check_interval=_PATIENCE_SECONDS
            )
        except ValueError:
            raise InputError("REDIS_URL must be like redis://:password@host:6379.") from None
        self._trouble = redis.RedisError
        self._channel = f"cmas:{keyed_hash('live', 'channel')}"  # Sites may share a Redis.
        self._name = secrets.token_hex(8)
        self._unsent: Queue[Stamps] = Queue(_MOST_UNSENT)
        threading.Thread(target=self._send_waiting, daemon=True).start()

    def send(self, stamps: Stamps) -> None:
        with suppress(Full):
            self._unsent.put_nowait(stamps)

    def listen(self, tell: Callable[[Stamps], None]) -> None:
        threading.Thread(target=self._keep_listening, args=[tell], daemon=True).start()

    def _send_waiting(self) -> None:
        while True:
            stamps = dict(self._unsent.get())
            while not self._unsent.empty():
                stamps |= self._unsent.get()
            with suppress(self._trouble):
                self._redis.publish(self._channel, json.dumps([self._name, stamps]))

    def _keep_listening(self, tell: Callable[[Stamps], None]) -> None:
        is_first_try = True
        while True:
            try:
                self._listen(tell)
            except (self._trouble, ValueError) as error:
                if self.is_listening or is_first_try:
                    logger.warning(
                        "Without Redis, live news is up to half a second late: %s", error
                    )
            self.is_listening = is_first_try = False
            time.sleep(_RETRY_SECONDS)

    def _listen(self, tell: Callable[[Stamps], None]) -> None:
        with self._redis.pubsub() as subscription:
            subscription.subscribe(self._channel)
            while True:
                message = subscription.get_message(timeout=_PATIENCE_SECONDS)
                if message and message["type"] == "subscribe":
                    self.is_listening = True
                elif message and message["type"] == "message":
                    sender, stamps = json.loads(message["data"])
                    if sender != self._name:
                        tell(stamps)


@cache
def of_this_process() -> Relay | None:
    return Relay(settings.REDIS_URL) if settings.REDIS_URL else None
