import { expect, test, vi } from "vitest";
import * as sdk from "../src/index.js";
import { listen, session } from "./peer.js";

test.each([
  ["forgot_password", sdk.forgotPassword, { name_or_address: "x" }],
  ["check_mail_link", sdk.checkMailLink, { token: "x" }],
  ["confirm_email", sdk.confirmEmail, { token: "x" }],
  ["unsubscribe", sdk.unsubscribe, { token: "x" }],
  ["reset_password", sdk.resetPassword, { token: "x", password: "new" }],
])("%s is sent without a hello, and its refusal is thrown", async (type, call, fields) => {
  const server = await listen();
  const asking = call(server.url, "x", "new");
  const peer = await server.accept();
  const request = await peer.next(type);
  expect(request).toEqual({ type, id: 1, ...fields });
  peer.refuse(request, "not_found");
  await expect(asking).rejects.toMatchObject({ code: "not_found" });
});

test("a lost socket resends no address, and says that it may have changed", async () => {
  const { server, client, peer } = await session();
  const mail = new sdk.Mail(client);
  const changed = vi.fn();
  mail.on("change", changed);
  peer.send({ type: "email_changed" });
  const setting = mail.setAddress("ada@example.org", "secret");
  const digest = mail.setDigest(false);
  expect(await peer.next("set_email")).toMatchObject({ address: "ada@example.org" });
  await peer.next("set_digest");
  peer.socket.terminate();
  await expect(setting).rejects.toThrow();

  const again = await server.accept();
  await again.greet();
  again.ok(await again.next("set_digest"), { digest: false });
  expect(await digest).toMatchObject({ digest: false });
  await again.idle(client);
  expect(changed).toHaveBeenCalledTimes(2);
});
