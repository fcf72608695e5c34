from tests.features.eyrie.world.explorers import answer

HOME = "nether-luke"


def use(server, dial):
    ada = dial()
    ada.ask("hello")
    dragon = ada.ask("hatch", egg="frost", name="Pip")["outcome"]["dragon"]
    ada.ask("explore", site=HOME, dragon=dragon)
    while expedition := ada.ask("eyrie_map").get("expedition"):
        ada.ask("explore_choose", **answer(expedition))
    ada.ask("explore", site=HOME, dragon=dragon)
    ada.ask("explore_choose", **answer(ada.ask("eyrie_map")["expedition"]))
    expedition = ada.ask("eyrie_map")["expedition"]
    ada.ask("explore_choose", **answer(expedition, fight=True))
    ada.ask("eyrie_map")
    ada.ask("explore_leave", expedition=expedition["id"])
    ada.ask("eyrie_journal")


async def use_the_sdk(connect):
    eyrie = (await connect()).eyrie
    await eyrie.explore(HOME, (await eyrie.hatch("frost", "Pip"))["outcome"]["dragon"])
    expedition = (await eyrie.map())["expedition"]
    assert (await eyrie.choose(expedition, expedition["choices"][0]["id"]))["outcome"]["story"]
    await eyrie.turn_back(expedition["id"])
    assert (await eyrie.journal())["secrets"] == []


async def repeat(twice, dial):
    ada = await dial()
    dragon = (await ada.ask("hatch", egg="frost", name="Pip"))["outcome"]["dragon"]
    await twice.same(ada, "explore", site=HOME, dragon=dragon, key="explore")
    expedition = (await twice.same(ada, "eyrie_map"))["expedition"]
    await twice.same(ada, "explore_choose", **answer(expedition), key="choose")
    await twice.same(ada, "explore_leave", expedition=expedition["id"], key="leave")
    await twice.same(ada, "eyrie_journal")
