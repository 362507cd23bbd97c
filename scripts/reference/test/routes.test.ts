import { expect, test } from "vitest";
import { findRoutes } from "../src/http/find.ts";

const find = (text) => findRoutes([{ path: "server.ts", text }]);
const comment = "/**\n * Greets.\n * @route GET /hello\n * @caller Anyone.\n */\n";

test("a route is found with its comment", () => {
  expect(find(`${comment}app.get("/hello", greet);`)).toMatchObject([
    { method: "GET", path: "/hello", text: "Greets.", tags: { caller: "Anyone." } },
  ]);
});

test.each([
  ['app.get("/hello", greet);', /server.ts serves \/hello/],
  ['const HELLO = "/hello";\napp.post(HELLO, greet);', /serves \/hello/],
  ['const PATH = "/events";', /serves \/events/],
  [`${comment}app.get("/hello", greet).post("/hello", greet);`, /serves \/hello/],
  ['const routes = { greet: defineRoute("hello", {}, done) };', /\/v1\/hello needs a doc comment/],
  [comment, /Nothing serves GET \/hello/],
])("the generator fails on %j", (text, message) => {
  expect(() => find(text)).toThrow(message);
});
