"""A letter as bytes for the wire.

`EmailMessage` costs a millisecond a mail and encodes a long In-Reply-To, which breaks threading.
Our mail has one fixed shape, so it is joined here from the standard library's encoders.
"""

import base64
import binascii
import re
from email.header import Header
from email.utils import formataddr
from hashlib import sha256

from pbem.records import Letter

_LONG_LINE = re.compile(rb"^[^\n]{990}", re.MULTILINE)


def header_text(text: str) -> str:
    """Any text as one header value."""
    line = " ".join(text.split())
    if line.isascii() and line.isprintable() and "=?" not in line:
        return line
    return Header(line, "utf-8", maxlinelen=66).encode(linesep="\r\n")


def header_address(name: str, address: str) -> str:
    if not address.isascii():
        return address
    return formataddr((" ".join(name.replace("=?", "= ?").split()), address))


def to_bytes(letter: Letter) -> bytes:
    """The same bytes at every attempt, with CRLF line ends."""
    # Drawn from the random Message-ID, so that no text inside can hold it.
    boundary = sha256(letter.headers["Message-ID"].encode()).hexdigest()[:32]
    texts = [_text_part("plain", letter.text), _text_part("html", letter.html)]
    body = _multipart("alternative", f"=_a{boundary}", texts)
    if letter.attachment_name:
        body = _multipart("mixed", f"=_m{boundary}", [body, _attachment(letter)])
    headers = "".join(f"{name}: {value}\r\n" for name, value in letter.headers.items())
    return f"{headers}MIME-Version: 1.0\r\n".encode() + body.replace(b"\n", b"\r\n")


def _multipart(subtype: str, boundary: str, parts: list[bytes]) -> bytes:
    head = f'Content-Type: multipart/{subtype};\n boundary="{boundary}"\n'.encode()
    mark = f"\n--{boundary}".encode()
    return head + b"".join(mark + b"\n" + part for part in parts) + mark + b"--\n"


def _text_part(subtype: str, text: str) -> bytes:
    data = text.replace("\r", "").encode(errors="replace")
    if data.isascii() and not _LONG_LINE.search(data):
        encoding = "7bit"
    elif len(quoted := binascii.b2a_qp(data)) < len(data) * 4 / 3:
        encoding, data = "quoted-printable", quoted
    else:
        encoding, data = "base64", base64.encodebytes(data.replace(b"\n", b"\r\n"))
    head = f"Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: {encoding}\n\n"
    return head.encode() + data


def _attachment(letter: Letter) -> bytes:
    head = (
        "Content-Type: application/zip\nContent-Transfer-Encoding: base64\n"
        f'Content-Disposition: attachment; filename="{letter.attachment_name}"\n\n'
    )
    return head.encode() + base64.encodebytes(letter.attachment)
