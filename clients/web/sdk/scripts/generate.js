// Writes src/generated/ from protocol/spec/. With --check, fails if what is there differs.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const SPEC = new URL("../../../../protocol/spec/", import.meta.url);
const OUTPUT = new URL("../src/generated/", import.meta.url);
const BANNER = "// Generated from protocol/spec/ by `npm run generate`. Do not edit.";
const SHAPES = ["Options", "Board", "Private", "Move", "Event"];

const read = (name) => JSON.parse(readFileSync(new URL(name, SPEC), "utf8"));
const lastPart = ({ $ref }) => $ref.split("/").at(-1);
const mapValues = (map, change) =>
  Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));

/** The same schema in the dialect that the compiler reads best. */
function simplify(schema) {
  if (typeof schema !== "object") return schema;
  if (schema.$ref) return { $ref: `#/definitions/${lastPart(schema)}` };
  // The compiler would make a named type of everything that has a title.
  const { title, discriminator, prefixItems, ...kept } = schema;
  if (kept.properties) {
    kept.properties = mapValues(kept.properties, simplify);
    kept.additionalProperties = false;
  } else if (kept.additionalProperties) {
    kept.additionalProperties = simplify(kept.additionalProperties);
  }
  if (prefixItems) kept.items = prefixItems.map(simplify);
  else if (kept.items) kept.items = simplify(kept.items);
  if (kept.anyOf) kept.anyOf = kept.anyOf.map(simplify);
  return kept.not ? { tsType: "never" } : kept;
}

function record(description, names) {
  const properties = mapValues(names, (name) => ({ $ref: name }));
  return { description, type: "object", properties, required: Object.keys(names) };
}

/** A module that exports `root` under its name, and each of the definitions. */
function typeScript(name, root, definitions) {
  // An alias stays a type of its own only if it is more than a reference.
  const named = mapValues(definitions, (schema, title) => ({
    ...(schema.$ref ? { anyOf: [simplify(schema)] } : simplify(schema)),
    title,
  }));
  return compile({ ...simplify(root), definitions: named }, name, {
    bannerComment: BANNER,
    unreachableDefinitions: true,
    maxItems: 4,
    style: { printWidth: 100 },
  });
}

function protocol() {
  const { operations, components } = read("asyncapi.json");
  const [requests, replies, pushes] = [{}, {}, {}];
  for (const operation of Object.values(operations)) {
    const message = lastPart(operation.messages[0]);
    const type = components.messages[message].name;
    if (operation.reply) {
      requests[type] = message;
      replies[type] = lastPart(operation.reply.messages[0]);
    } else pushes[type] = message;
  }
  const http = read("openapi.json").components.schemas;
  for (const [name, schema] of Object.entries(http)) {
    const [own, other] = [schema, components.schemas[name] ?? schema].map(simplify);
    if (JSON.stringify(own) !== JSON.stringify(other)) {
      throw new Error(`the socket and the HTTP API have different types named ${name}`);
    }
  }
  return typeScript("Requests", record("Each request, by its type.", requests), {
    Replies: record("The `ok` of each request, by the request's type.", replies),
    Pushes: record("Each push, by its type.", pushes),
    ...components.schemas,
    ...http,
  });
}

function resend() {
  const { operations, components } = read("asyncapi.json");
  const rules = Object.values(operations)
    .filter((operation) => operation.reply)
    .map(({ messages, "x-resend": rule }) => {
      return `  ${components.messages[lastPart(messages[0])].name}: "${rule}",`;
    });
  return `${BANNER}

import type { Requests } from "./protocol.js";

/** Whether a request whose answer was lost may be sent again: always, if it has a key, or not. */
export const RESEND: Record<keyof Requests, "safe" | "with_key" | "never"> = {
${rules.join("\n")}
};
`;
}

function game({ title, $defs }) {
  const shapes = Object.fromEntries(SHAPES.map((name) => [name.toLowerCase(), name]));
  return typeScript("Shapes", record(`${title}, as in \`Table<Shapes>\`.`, shapes), $defs);
}

const files = new Map([
  ["protocol.ts", await protocol()],
  ["resend.ts", resend()],
]);
for (const name of readdirSync(new URL("games/", SPEC)).sort()) {
  files.set(`games/${name.replace(/\.json$/, ".ts")}`, await game(read(`games/${name}`)));
}
for (const [name, text] of files) {
  // The compiler notes in every comment where the type was referenced from.
  const notes = /( \*\n)? \* This interface was referenced by .*\n.*\n/g;
  files.set(name, text.replace(notes, "").replaceAll("/**\n */\n", ""));
}

const present = existsSync(OUTPUT) ? readdirSync(OUTPUT, { recursive: true }) : [];
const current = new Map(
  present
    .filter((name) => name.endsWith(".ts"))
    .map((name) => [name.replaceAll("\\", "/"), readFileSync(new URL(name, OUTPUT), "utf8")]),
);
const stale = [...new Set([...files.keys(), ...current.keys()])].filter(
  (name) => files.get(name) !== current.get(name),
);

if (!process.argv.includes("--check")) {
  mkdirSync(new URL("games/", OUTPUT), { recursive: true });
  for (const name of stale) {
    if (files.has(name)) writeFileSync(new URL(name, OUTPUT), files.get(name));
    else rmSync(new URL(name, OUTPUT));
  }
} else if (stale.length > 0) {
  console.error(`Stale types: ${stale.join(", ")}. Run \`npm run generate\` in clients/web.`);
  process.exitCode = 1;
}
