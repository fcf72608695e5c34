import { expect, test } from "vitest";
import { seated, snapshot } from "./peer.js";

test("standing answers come from snapshots and pushes, and a change says what was seen", async () => {
  const { client, peer, table } = await seated(snapshot({ standing: { any: "pile" } }));
  expect(table.standing).toEqual({ any: "pile" });
  const told: unknown[] = [];
  table.on("standing", (answers) => told.push(answers));

  const changing = table.setStanding({ any: null, pairs: "from_9" });
  const request = await peer.next("set_standing");
  expect(request).toMatchObject({ since: 5, answers: { pairs: "from_9" }, withdraw: ["any"] });
  peer.send({ type: "standing", table: table.id, answers: { pairs: "from_9" } });
  peer.ok(request);
  await changing;
  peer.send(snapshot({ seq: 7 }));
  await peer.idle(client);
  expect(told).toEqual([{ pairs: "from_9" }, {}]);
});
