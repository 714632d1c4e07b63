"""One spelling for each person."""

from collections import Counter
from collections.abc import Sequence

from history.importing.drafts import Draft
from history.paging import PagedPlays
from history.store import Store
from scoring.play import name_key


async def unify_names(drafts: Sequence[Draft], store: Store) -> None:
    """The history's spelling, or else the file's most usual; "Mika" rather than "mika" or "MIKA"."""
    players = [player for draft in drafts if not draft.exact for player in draft.players]
    counts = Counter(player.name for player in players)
    in_order = sorted(counts, key=lambda name: (name.islower(), name.isupper(), -counts[name]))
    spellings = {name_key(name): name for name in reversed(in_order)}
    unmet = set(spellings)
    if unmet:
        async for play in PagedPlays(store):
            for player in play.players:
                if (key := name_key(player.name)) in unmet:
                    unmet.remove(key)
                    spellings[key] = player.name
            if not unmet:
                break
    chosen = {name: spellings[name_key(name)] for name in counts}
    for drafted in players:
        drafted.name = chosen[drafted.name]
