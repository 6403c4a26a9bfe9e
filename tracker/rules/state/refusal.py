"""Why the rules turned a step down."""

from typing import Any


class Refusal(Exception):
    """`code` is public. `case` tells apart the causes that share a code; `facts` word it."""

    def __init__(self, code: str, case: str = "", /, **facts: Any) -> None:
        super().__init__(code, case, facts)
        self.code = code
        self.case = case
        self.facts = facts
