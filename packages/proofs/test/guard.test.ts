import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { createGuard, isAllowedAddress } from "../src/guard.ts";

test.each(["8.8.8.8", "172.32.0.1", "100.128.0.1", "2606:4700::1111", "::ffff:8.8.8.8"])(
  "%s is public",
  (address) => expect(isAllowedAddress(address)).toBe(true),
);

test.each([
  ["this machine", ["127.0.0.1", "127.255.0.9", "0.0.0.0", "0.1.2.3", "::1", "::"]],
  [
    "private networks",
    ["10.0.0.1", "172.16.0.1", "172.31.255.255", "192.168.1.1", "100.64.0.1", "fd00::1", "fec0::1"],
  ],
  ["the local link", ["169.254.0.1", "fe80::1", "fe80::1%eth0"]],
  ["reserved ranges", ["192.0.0.1", "198.18.0.1", "240.0.0.1", "255.255.255.255", "2001:db8::1", "4000::1"]],
  ["multicast", ["224.0.0.1", "ff02::1"]],
  ["IPv4 inside IPv6", ["::ffff:127.0.0.1", "::ffff:a00:1", "::10.0.0.1", "::8.8.8.8", "::a00:1"]],
  ["tunnels", ["64:ff9b::a00:1", "64:ff9b:1::a00:1", "2002:a00:1::", "2001:0:a00:1::"]],
  ["other spellings", ["0x7f.1", "2130706433", "010.0.0.1", "8.8.8", "localhost", ""]],
])("refuses %s", (_kind, addresses) => expect(addresses.filter((it) => isAllowedAddress(it))).toEqual([]));

test("an operator's exceptions cover only what they name", () => {
  const allowed = ["127.0.0.1", "10.4.0.0/16", "fd00::/64"];
  const inside = ["127.0.0.1", "::ffff:127.0.0.1", "10.4.255.1", "fd00::9"];
  const outside = ["127.0.0.2", "::1", "10.5.0.1", "fd00:1::9"];
  expect([...inside, ...outside].filter((it) => isAllowedAddress(it, allowed))).toEqual(inside);
});

test("keeps a name's public addresses, and refuses one that has none", async () => {
  const names = { mixed: ["10.0.0.1", "8.8.8.8"], inner: ["10.0.0.1", "::1"], none: [] };
  const guard = createGuard({ resolve: async (name) => names[name] });
  expect(await guard.addressesOf("mixed")).toEqual(["8.8.8.8"]);
  for (const name of ["inner", "none", "127.0.0.1", "[::1]"]) {
    await expect(guard.addressesOf(name)).rejects.toMatchObject({ code: "forbidden" });
  }
});

test("connects to the address that it checked, and checks again for each connection", async () => {
  const server = createServer((socket) => socket.end());
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const answers = [["127.0.0.1"], []];
  const guard = createGuard({ allowed: ["127.0.0.1"], resolve: async () => answers.shift() });
  const connect = () => guard.connect("api.test", server.address().port, new AbortController().signal);

  const socket = await connect();
  expect([socket.remoteAddress, answers.length]).toEqual(["127.0.0.1", 1]);
  socket.destroy();
  await expect(connect()).rejects.toMatchObject({ code: "forbidden" });
});

test("does not wait for a look-up past abort", async () => {
  const stop = new AbortController();
  const connecting = createGuard({ resolve: () => new Promise(() => {}) }).connect(
    "api.test",
    443,
    stop.signal,
  );
  stop.abort(new Error("Stopped."));
  await expect(connecting).rejects.toThrow("Stopped.");
});
