// @vitest-environment happy-dom
import { readFileSync } from "node:fs";
import { type ComponentChild, render } from "preact";
import { expect, test } from "vitest";
import { ArtifactArt, DragonArt, type DragonLooks, GoodsArt, LandArt, WorldArt } from ".";
import { coatOf } from "./dragon/coats";
import { featuresOf } from "./dragon/features";
import { SITES } from "./lands/sites";

/** The tables of one of the server's data files, as text by id. */
function tablesOf(path: string): [id: string, body: string][] {
  const text = readFileSync(
    `${import.meta.dirname}/../../../../../server/wyrmhall/${path}`,
    "utf8",
  );
  const tables = [...text.matchAll(/^\[([a-z-]+)\]\n((?:(?!\[).*\n)*)/gm)];
  expect(tables).not.toHaveLength(0);
  return tables.map(([, id = "", body = ""]) => [id, body]);
}

function drawn(picture: ComponentChild): string {
  const parent = document.createElement("div");
  render(picture, parent);
  expect(parent.innerHTML).not.toMatch(/NaN|undefined| id=/);
  return parent.innerHTML;
}

const dragon = (species: string): DragonLooks => ({
  species,
  element: "frost",
  age: "drake",
  looks: 7,
});

test("a seed's features and colours never change, since people keep their dragons", () => {
  const seeds = [0, 1, 2, 77, 4096, 123456789, 987654321, 2 ** 31 - 1];
  const described = seeds.map((seed, i) => {
    const features = featuresOf(seed);
    const element = (["flame", "frost", "storm", "stone"] as const)[i % 4] ?? "flame";
    const { skin, trim, iris } = coatOf(element, features);
    const { horns, wings, markings, tail, eyes, ears } = features;
    return [seed, skin, trim, iris, horns, wings, markings, tail, eyes, ears].join(" ");
  });
  expect(described).toMatchInlineSnapshot(`
    [
      "0 #f4735f #e8503f #45c878 curled feathered stripes club keen frill",
      "1 #e4f1fa #d5f3ff #c77df0 curled swift diamonds element round frill",
      "2 #6763cc #ffe070 #f0704a swept ragged diamonds spade keen lop",
      "77 #5e8c61 #8fb8a0 #3fb2f5 swept ragged scales fan lashed leaf",
      "4096 #f5822e #ffcb52 #ffb624 curled ragged patches fan round lop",
      "123456789 #a9c8f0 #8fe2e4 #45c878 lyre rounded spots club lashed frill",
      "987654321 #7c7aab #eda5e4 #c77df0 curled feathered stripes element keen leaf",
      "2147483647 #aaa566 #cf9c6c #3fb2f5 forked ragged scales club round frill",
    ]
  `);
});

test("each species has a picture of its own, and an unknown one is a plain dragon", () => {
  const ids = tablesOf("games/dragon_arena/species.toml").map(([id]) => id);
  const pictures = [...ids, "constructor"].map((id) => drawn(<DragonArt dragon={dragon(id)} />));
  expect(new Set(pictures).size).toBe(ids.length + 1);
  expect(drawn(<DragonArt dragon={dragon("newer")} />)).toBe(pictures.at(-1));
});

test("a dragon is decoration unless it has a label", () => {
  expect(drawn(<DragonArt dragon={dragon("veilwing")} />)).toContain('aria-hidden="true"');
  expect(drawn(<DragonArt dragon={dragon("veilwing")} label="Pip" />)).toContain(
    'aria-label="Pip" aria-hidden="false"',
  );
});

test("each artifact has a picture of its own", () => {
  const ids = [...tablesOf("games/dragon_arena/artifacts.toml").map(([id]) => id), "newer"];
  expect(new Set(ids.map((id) => drawn(<ArtifactArt id={id} />))).size).toBe(ids.length);
});

test("each good has a picture of its own", () => {
  const foods = [
    "honeycomb",
    "smoked-eel",
    "cloudberries",
    "goat-cheese",
    "pepper-pods",
    "rock-salt",
  ];
  const shells = ["flame", "frost", "storm", "stone"].flatMap((kind) => [
    `${kind}-egg`,
    `${kind}-shard`,
  ]);
  const ids = [...foods, ...shells, "rare-egg", "flame-newer"];
  expect(new Set(ids.map((id) => drawn(<GoodsArt id={id} />))).size).toBe(ids.length);
});

test("the map's landmarks stand where the server puts its sites", () => {
  const sites = tablesOf("features/eyrie/world/data/map.toml").map(([id, body]) => [
    id,
    [...body.matchAll(/^[xy] = (\d+)/gm)].map(([, value]) => Number(value)),
  ]);
  expect(SITES).toEqual(Object.fromEntries(sites));
  expect(drawn(<WorldArt />)).toContain("translate(500 1288)");
});

test("each land has a backdrop of its own", () => {
  const lands = ["forest", "mountain", "village"] as const;
  expect(new Set(lands.map((land) => drawn(<LandArt land={land} />))).size).toBe(3);
});
