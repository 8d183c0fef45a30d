"""What GMB 1.0.0 writes differently from later releases, rewritten as those or the PMB write it."""

import re
from collections.abc import Iterable

from sem2text.drs.draft import Draft
from sem2text.drs.early_gmb.clauses import rewrite_clauses
from sem2text.drs.early_gmb.copies import merge_copies
from sem2text.drs.early_gmb.sentences import defer_descriptions, list_sentences
from sem2text.drs.early_gmb.words import rewrite_words
from sem2text.drs.structure import CONCEPT, Condition

_SIGN = re.compile(r'Named_[A-Z]+|Nn|".+\.v\.\d{8}"')


def is_early_gmb(conditions: Iterable[Condition]) -> bool:
    """Whether Boxer's XML has a name without a class, an `nn` or a VerbNet class as a sense."""
    return any(_SIGN.fullmatch(c.arguments[1] if c.name == CONCEPT else c.name) for c in conditions)


def modernize(draft: Draft) -> None:
    """Leave only such conditions as GMB 2.2.0 or the PMB has, and marks such as `Perfect`."""
    presupposed = {c.pointer for _, c in draft if draft.is_presupposed(c)}
    pointer = min(presupposed, default="")
    draft.repoint(dict.fromkeys(presupposed, pointer))
    rewrite_clauses(draft)
    rewrite_words(draft)
    merge_copies(draft)
    list_sentences(draft)
    defer_descriptions(draft, pointer)
