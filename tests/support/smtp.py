"""A real SMTP server on this machine."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.services import free_port


class MailServer:
    """`refusals` are the replies that it gives, in order, before it takes mail again."""

    def __init__(self, **options):
        self.port, self.messages, self.refusals = free_port(), [], []
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._options, self._controller = options, None

    async def handle_DATA(self, server, session, envelope):
        if self.refusals:
            return self.refusals.pop(0)
        message = message_from_bytes(envelope.content, policy=policy.default)
        message.recipients = envelope.rcpt_tos
        self.messages.append(message)
        return "250 OK"

    def __enter__(self):
        self._controller = Controller(self, "127.0.0.1", self.port, **self._options)
        self._controller.start()
        return self

    def __exit__(self, *_):
        if self._controller:
            self._controller.stop()
            self._controller = None
