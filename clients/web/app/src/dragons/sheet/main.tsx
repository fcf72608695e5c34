/** Contact sheets of the pictures, for whoever redraws them. The app does not include this page. */

import { type ComponentChildren, render } from "preact";
import type { DragonAge, DragonElement } from "wyrmhall-client";
import cover from "../../covers/dragon-arena.svg";
import {
  ArtifactArt,
  DragonArt,
  type DragonLooks,
  EggArt,
  ElementMark,
  GoodsArt,
  LandArt,
  type Pose,
  WorldArt,
} from "..";
import { roll } from "../chance";
import * as flame from "../species/flame";
import * as frost from "../species/frost";
import * as stone from "../species/stone";
import * as storm from "../species/storm";
import { ARTIFACTS } from "../things/ArtifactArt";
import { FOODS } from "../things/GoodsArt";

const AGES: DragonAge[] = ["hatchling", "drake", "adult"];
const POSES: Pose[] = ["rest", "guard", "claw", "breath", "soar", "hurt", "out", "happy"];
const SPECIES = Object.entries({ flame, frost, storm, stone }).flatMap(([element, kinds]) =>
  Object.keys(kinds).map((species) => ({ species, element: element as DragonElement })),
);

function dragon(kind: number, age: number, seed: number): DragonLooks {
  const species = SPECIES[kind % SPECIES.length] as (typeof SPECIES)[number];
  return { ...species, age: AGES[age % 3] as DragonAge, looks: roll(seed, 0) >>> 1 };
}

function Sheet(props: {
  id: string;
  columns: number;
  size: number;
  dark?: boolean;
  children: ComponentChildren;
}) {
  const style = {
    display: "grid",
    gridTemplateColumns: `repeat(${props.columns}, ${props.size}px)`,
    gap: `${Math.round(props.size / 14)}px`,
    width: "fit-content",
    padding: "20px",
    background: props.dark ? "#17242a" : "#f4eee2",
  };
  return (
    <section id={props.id} style={style}>
      {props.children}
    </section>
  );
}

const draw = (looks: DragonLooks, pose?: Pose) => <DragonArt dragon={looks} pose={pose} />;
const fifty = () => Array.from({ length: 50 }, (_, i) => draw(dragon(i * 5, i, i + 100)));

const ELEMENTS: DragonElement[] = ["flame", "frost", "storm", "stone"];
const things = () => [
  [...ELEMENTS, "rare" as const].map((egg) => [
    <EggArt key="whole" egg={egg} />,
    <EggArt key="cracked" egg={egg} cracked />,
  ]),
  ELEMENTS.map((element) => <ElementMark key={element} element={element} />),
  [...ARTIFACTS.keys()].map((id) => <ArtifactArt key={id} id={id} />),
  [...FOODS.keys(), ...ELEMENTS.map((element) => `${element}-shard`), "unknown"].map((id) => (
    <GoodsArt key={id} id={id} />
  )),
];

render(
  <>
    <Sheet id="fifty" columns={10} size={150}>
      {fifty()}
    </Sheet>
    <Sheet id="small" columns={17} size={48} dark>
      {fifty()}
    </Sheet>
    <Sheet id="species" columns={12} size={84}>
      {SPECIES.map((_, kind) => AGES.map((_, age) => draw(dragon(kind, age, kind + 1))))}
    </Sheet>
    <Sheet id="large" columns={4} size={320} dark>
      {[0, 5, 10, 15, 3, 6, 9, 12, 1, 7, 11, 14].map((kind, i) =>
        draw(dragon(kind, i + 2, i + 40)),
      )}
    </Sheet>
    <Sheet id="poses" columns={8} size={180} dark>
      {[1, 5, 8, 15].map((kind, i) => POSES.map((pose) => draw(dragon(kind, i + 2, i), pose)))}
    </Sheet>
    <Sheet id="things" columns={13} size={96}>
      {things()}
    </Sheet>
    <Sheet id="small-things" columns={20} size={32} dark>
      {things()}
    </Sheet>
    <Sheet id="world" columns={1} size={900}>
      <WorldArt />
    </Sheet>
    <Sheet id="lands" columns={2} size={700}>
      <LandArt land="forest" />
      <LandArt land="mountain" />
      <LandArt land="village" />
      <img src={cover} alt="" width={400} />
    </Sheet>
  </>,
  document.body,
);
