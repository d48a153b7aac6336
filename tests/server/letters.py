"""Small mails in both directions, for tests that do not care what they say."""

import email.policy
from email.utils import make_msgid

from pbem.records import Letter


def read(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)


def letter(recipient, subject, *, public=True, game="", kind="post"):
    headers = {"To": recipient, "Subject": subject, "Message-ID": make_msgid(domain="example.org")}
    return Letter(game, recipient, kind, public, headers, "Hello\n", "<p>Hello</p>")


def mail(sender, to, text, *headers):
    head = [f"From: {sender}", f"To: {to}", f"Message-ID: {make_msgid(domain='example.org')}"]
    return "\r\n".join([*head, *headers, "", *text.split("\n"), ""]).encode()
