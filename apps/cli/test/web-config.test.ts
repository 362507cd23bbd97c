import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readWebSettings } from "@quorate/home/settings/web";
import { NodeConfig } from "@quorate/node/operator/config";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "./support/binary.ts";

const KEY = "a-key-of-some-length";
const prices = { host: "api.example.com", variable: "PRICE_TOKEN" };

function newHome() {
  const { path, remove } = scratch();
  onTestFinished(remove);
  return path;
}

function read(config, env = {}) {
  const home = newHome();
  writeFileSync(join(home, "web.json"), JSON.stringify({ version: 1, ...config }));
  return readWebSettings(home, env);
}

test("a secret comes from its variable, and one that is not set is left out", () => {
  const secrets = {
    prices,
    keyed: { ...prices, header: "x-api-key" },
    unset: { ...prices, variable: "UNSET" },
  };
  expect(read({ secrets }, { PRICE_TOKEN: `${KEY}\n` }).secrets).toEqual({
    prices: { host: prices.host, header: "authorization", prefix: "Bearer ", value: KEY },
    keyed: { host: prices.host, header: "x-api-key", prefix: "", value: KEY },
  });
});

test("a node's config file carries the same settings", () => {
  const { web } = NodeConfig.parse({ version: 1, web: { secrets: { prices }, maxSessions: 4 } });
  expect(readWebSettings(newHome(), { PRICE_TOKEN: KEY }, web)).toMatchObject({
    secrets: { prices: { value: KEY } },
    maxSessions: 4,
  });
});

test.each([
  [
    "a value in place of its variable",
    { secrets: { prices: { ...prices, variable: KEY } } },
    /never its value/,
  ],
  ["a secret of two lines", { secrets: { prices } }, /PRICE_TOKEN cannot be the secret "prices"/],
  ["a secret for any host", { secrets: { prices: { ...prices, host: "*.example.com" } } }, /wildcard/],
  ["a name among the addresses", { allowAddresses: ["localhost"] }, /an IP address or a CIDR range/],
  ["a file that is no certificate", { certificateAuthorities: ["web.json"] }, /PEM certificate/],
  ["another build of TLSNotary", { tlsnBuild: "tlsn.wasm" }, /tlsnBuild/],
])("refuses %s, and repeats no secret", (_what, config, reason) => {
  const reading = () => read(config, { PRICE_TOKEN: `${KEY}\r\nhost: x` });
  expect(reading).toThrow(reason);
  expect(reading).not.toThrow(KEY);
});
