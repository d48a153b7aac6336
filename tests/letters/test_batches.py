import re

import pytest

from pbem.times import DAY

GMAIL_CLIPS_AT = 102_000


def posted_lines(mails):
    return [line[2:] for mail in mails for line in mail.text.splitlines() if line.startswith("| ")]


def test_a_long_digest_is_split_with_each_post_once_and_in_order(village):
    village.deal()
    texts = [f"Thought {number}: " + "and so on " * 300 + "end" for number in range(60)]
    for text in texts:
        village.post("Ann", text)
    mails = village.wait(DAY).to("Tom")
    assert len(mails) > 1
    assert {mail.kind for mail in mails} == {"digest"}
    assert max(len(mail.raw) for mail in mails) < GMAIL_CLIPS_AT
    assert posted_lines(mails) == texts
    assert ["Vote count" in mail for mail in mails] == [True] + [False] * (len(mails) - 1)


@pytest.mark.parametrize("unit", ["word ", "a\n", "<&'", "語", "🙂é", "x"])
def test_the_longest_post_goes_on_in_the_next_mail_and_loses_nothing(village, unit):
    village.deal()
    text = unit * (99_000 // len(unit))
    village.post("Ann", text)
    mails = village.private("Tom", "Digest")
    assert max(len(mail.raw) for mail in mails) < GMAIL_CLIPS_AT
    assert max(len(line) for mail in mails for line in mail.raw.splitlines()) < 999
    assert "".join("".join(posted_lines(mails)).split()) == "".join(text.split())
    assert {re.search(r"^#\d+", mail.text, re.MULTILINE)[0] for mail in mails} == {"#1"}


def test_a_phase_change_is_one_phase_mail_however_many_posts_it_brings(village):
    village.deal()
    for _ in range(4):
        village.post("Ann", "word " * 4000)
    mails = village.override("End phase").to("Tom")
    assert len(mails.of("phase")) == 1
    assert len(posted_lines(mails)) == 4
    assert {mail.reply_to for mail in mails[1:]} == {village.address("Tom", "private")}
