"""How each game is put into words. A game without a display of its own gets the generic one."""

from wyrmhall_client.terminal.games.dragon_arena import DragonArena
from wyrmhall_client.terminal.games.dragonheart import Dragonheart
from wyrmhall_client.terminal.games.dragonlance import DragonLance
from wyrmhall_client.terminal.games.dragons_breath import DragonsBreath
from wyrmhall_client.terminal.games.generic import Display
from wyrmhall_client.terminal.games.hero_realms import HeroRealms
from wyrmhall_client.terminal.games.reign_of_dragoness import ReignOfDragoness

DISPLAYS: dict[str, type[Display]] = {
    "dragon-arena": DragonArena,
    "dragonheart": Dragonheart,
    "dragonlance": DragonLance,
    "dragons-breath": DragonsBreath,
    "hero-realms": HeroRealms,
    "reign-of-dragoness": ReignOfDragoness,
}
