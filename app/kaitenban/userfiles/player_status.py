"""What a status on a players' list means: coming, waiting, not coming, or not known to us."""

import re

from kaitenban.userfiles.columns import key
from kaitenban_ui.language import _

_PROMOTED = re.compile("繰り?上|promoted")
_WAITING = re.compile(r"wait(ing)?-?list|^wait(ing)?$|standby|補欠|待機|(キャンセル|空席|順番)待")
_NOT_COMING = re.compile(
    "cancel|declin|refund|withdr|reject|absent|no-?show|(not|n['’]t)(attend|go|com)|"
    "キャンセル|取消|取り消|辞退|欠席|不参加|落選|(参加|出席)(しな|しませ|でき[なま]せ?ん?い?$)|"
    "^(no|[x×✕✖欠]|いいえ|不可)$"
)
_UNSETTLED = re.compile("^(un|not|in(com|act))|pending|await|未|待|保留|検討|ない|ません")
_COMING = re.compile(
    "confirm|regist|attend|going|coming|paid|complete|accept|approv|check|active|"
    "参加|出席|確定|当選|済|完了|承認|一般|通常|^(yes|ok|true|はい|[y出可○〇◯◎✓✔])$"
)
_PLAIN_ABSENCE = re.compile("cancell?ed|waitlist(ed)?|キャンセル(済み?|待ち)?|補欠|欠席|不参加")


def absence(status: str) -> str:
    """Why someone with this status is not entered, if they are not."""
    if _PROMOTED.search(word := key(status)):
        return ""
    if _WAITING.search(word):
        return _("they are on the waiting list")
    return _("they have cancelled") if _NOT_COMING.search(word) else ""


def status_doubt(status: str) -> str:
    """The doubt about someone who is not plainly absent, unless they are plainly coming."""
    word = key(status)
    if not word or _PROMOTED.search(word) or (_COMING.search(word) and not _UNSETTLED.search(word)):
        return ""
    return _("{cell!r} does not say whether they are coming", cell=status[:40])


def is_plain_absence(cell: str) -> bool:
    """Whether a cell says so plainly that its column is the statuses, whatever its heading."""
    return bool(_PLAIN_ABSENCE.fullmatch(key(cell)))
