import { expect, test } from "vitest";
import { Holidays } from "../src/index.js";
import { session } from "./peer.js";

const left = (days_left: number) => ({ days_a_year: 21, days_left });

test("a holiday is read at once, follows other devices, and is read again on a new socket", async () => {
  const { server, client, peer } = await session();
  const holidays = new Holidays(client);
  const seen: number[] = [];
  holidays.on("change", (holiday) => seen.push(holiday.days_left));
  peer.ok(await peer.next("get_holiday"), left(21));

  const starting = holidays.start(3);
  const request = await peer.next("start_holiday");
  expect(request).toMatchObject({ days: 3 });
  peer.ok(request, { ...left(18), until: 9 });
  await starting;
  expect(holidays.holiday?.until).toBe(9);
  peer.send({ type: "holiday", ...left(20) });
  await peer.idle(client);

  peer.socket.terminate();
  const again = await server.accept();
  await again.greet();
  again.ok(await again.next("get_holiday"), left(15));
  const ending = holidays.end();
  again.ok(await again.next("end_holiday"), left(19));
  await ending;
  expect(seen).toEqual([21, 18, 20, 15, 19]);
});
