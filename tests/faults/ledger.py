"""The conservation check: a master's own accounts, kept from the answers that they were given."""

from collections import Counter
from dataclasses import dataclass, field

FIRST_CARE = 6


def counted(goods):
    return Counter({each["id"]: each["count"] for each in goods})


@dataclass
class Ledger:
    """No run lasts the four hours that a new care point takes."""

    care: int = FIRST_CARE
    growth: int = 0
    dragons: int = 0
    wins: int = 0
    goods: Counter = field(default_factory=Counter)
    given: Counter = field(default_factory=Counter)
    """To the hoard, less what was taken from it."""

    def enter(self, type, fields, outcome):
        """Call it once for each key that was confirmed."""
        self.care -= type in ("feed", "explore")
        self.dragons += type == "hatch"
        self.growth += outcome.get("growth", 0)
        if fields.get("food"):
            self.goods[fields["food"]] -= 1
        if type in ("hoard_give", "hoard_take"):
            count = fields["count"] if type == "hoard_give" else -fields["count"]
            self.goods[fields["goods"]] -= count
            self.given[fields["goods"]] += count
        else:
            self.goods.update(counted(outcome.get("found", ())))

    def problems(self, eyrie):
        wins = next(part for part in eyrie["mastery"]["parts"] if part["id"] == "wins")
        held = {
            "care": eyrie["care"],
            "growth": sum(dragon["growth"] for dragon in eyrie["dragons"]),
            "dragons": len(eyrie["dragons"]),
            "wins": wins["count"],
            "goods": counted(eyrie["goods"]),
        }
        return [
            f"{name}: the Eyrie has {value}, and the answers add up to {getattr(self, name)}"
            for name, value in held.items()
            if value != getattr(self, name)
        ]


def hoard_problems(ledgers, hoard):
    given = Counter()
    for ledger in ledgers:
        given.update(ledger.given)
    held = counted(hoard["goods"])
    return [] if held == given else [f"the hoard has {held}, and its members gave {given}"]
