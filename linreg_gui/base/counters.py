"""Japanese counts a row with 行目, which must follow its number at once."""

import re

_ASIDE_BEFORE_COUNTER = re.compile(r"(?<=\d)(〔[^〔〕]*行目〕) ?行目")


def with_counters_in_place(text: str) -> str:
    """A row of a further source is cited with an aside that names it, and the sentence's counter goes before that."""
    return _ASIDE_BEFORE_COUNTER.sub(r"行目\1", text)
