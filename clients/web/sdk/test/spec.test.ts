import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Parser } from "@asyncapi/parser";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";

const read = (name: string) =>
  readFileSync(new URL(`../../../../protocol/spec/${name}`, import.meta.url), "utf8");

const ERROR = 0;

async function asyncApiErrors(text: string): Promise<string[]> {
  const diagnostics = await new Parser().validate(text);
  return diagnostics.filter((each) => each.severity === ERROR).map((each) => each.message);
}

test("the official parser accepts the AsyncAPI document, and not a damaged one", async () => {
  const text = read("asyncapi.json");
  expect(await asyncApiErrors(text)).toEqual([]);
  expect(await asyncApiErrors(text.replace('"receive"', '"listen"'))).not.toEqual([]);
});

test("the OpenAPI document is valid, and a damaged one is not", async () => {
  const text = read("openapi.json");
  expect(await new Validator().validate(JSON.parse(text))).toEqual({ valid: true });
  for (const damaged of [text.replace('"in"', '"at"'), text.replace("/Health", "/Missing")]) {
    expect((await new Validator().validate(JSON.parse(damaged))).valid).toBe(false);
  }
});

test("the generated types are those of the schema", () => {
  const script = fileURLToPath(new URL("../scripts/generate.js", import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [script, "--check"], { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
