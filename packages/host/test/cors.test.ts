import { QuorateError } from "@quorate/protocol";
import { expect, test } from "vitest";
import { z } from "zod";
import { createLogger, createRoutes, handle } from "../src/index.ts";

const route = { path: "/echo", input: z.object({}), output: z.object({}) };
const routes = createRoutes([handle(route, async (input) => input)], {
  log: createLogger("silent"),
  async authenticate(header) {
    if (header) return header;
    throw new QuorateError("unauthenticated", "Sign in.");
  },
});
const send = (method, headers, body) =>
  routes(
    new Request("http://node/echo", {
      method,
      body,
      headers: { origin: "https://dapp.example", ...headers },
    }),
  );

test("a page on another origin may call, and read both answers and refusals", async () => {
  const preflight = await send("OPTIONS", { "access-control-request-method": "POST" });
  expect(preflight.headers.get("access-control-allow-headers")).toMatch(/authorization.*content-type/);
  const responses = [
    preflight,
    await send("POST", { authorization: "signed" }, "{}"),
    await send("POST", {}, "{}"),
  ];
  expect(
    responses.map(({ status, headers }) => [status, headers.get("access-control-allow-origin")]),
  ).toEqual([
    [204, "*"],
    [200, "*"],
    [401, "*"],
  ]);
});
