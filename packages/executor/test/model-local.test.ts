import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { createLobes, FinalError } from "../src/index.ts";
import { chatOf, contentOf } from "../src/lobes/local/chat.ts";
import { locate } from "../src/lobes/local/locate.ts";
import { asData } from "../src/lobes/model/labels.ts";

const root = mkdtempSync(join(tmpdir(), "quorate-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));
for (const path of ["models/org/small", "models-private"]) {
  mkdirSync(join(root, path), { recursive: true });
  writeFileSync(join(root, path, "config.json"), '{"model_type": "llama"}');
}
const folders = [join(root, "models")];

const failureOf = (uri, local) =>
  createLobes({ local })(uri)({
    agent: { epoch: 1 },
    request: {},
    signal: new AbortController().signal,
  }).catch((error) => error);

describe("local:", () => {
  const local = { folders, downloads: { models: ["org/listed"], folder: root } };

  test("finds a model in the operator's folders, or among the operator's downloads", () => {
    const model = join(root, "models/org/small");
    expect([locate("org/small", local), locate(model, local)]).toEqual([{ model }, { model }]);
    expect(locate("org/listed", local)).toEqual({ model: "org/listed", download: { folder: root } });
  });

  test.each(["../models-private", "org/../../models-private", join(root, "models-private"), "org/unlisted"])(
    "goes nowhere else (%#)",
    (name) => expect(() => locate(name, local)).toThrow(/has no local model/),
  );

  test("refuses a folder with no weights, and keeps its path from whoever asked", async () => {
    const error = await failureOf("local:org/small", { folders });
    expect(error).toBeInstanceOf(FinalError);
    expect(error.message).toMatch(/no ONNX weights/);
    expect(error.message).not.toContain(root);
  });

  test("gives up on a model that the hub lacks, and not on a hub that is failing", async () => {
    const hub = createServer(({ url }, response) =>
      response.writeHead(url.includes("gone") ? 404 : 503).end(),
    );
    await once(hub.listen(0, "127.0.0.1"), "listening");
    const hubUrl = `http://127.0.0.1:${hub.address().port}/`;
    const downloads = { models: ["org/gone", "org/busy"], folder: root, hubUrl };
    try {
      expect(await failureOf("local:org/gone", { folders, downloads })).toBeInstanceOf(FinalError);
      expect(await failureOf("local:org/busy", { folders, downloads })).toMatchObject({
        code: "unavailable",
      });
    } finally {
      hub.close();
    }
  });
});

describe("a local model's reply", () => {
  const approval = '<tool_call>\n{"name": "reply_decision", "arguments": {"approval": true}}\n</tool_call>';
  const callsIn = (reply) =>
    contentOf(reply).flatMap(({ type, toolName, input }) =>
      type === "tool-call" ? [[toolName, input]] : [],
    );

  test("makes the calls that it ends with, as they were written", () => {
    expect(callsIn(`<think>Hmm.</think>Fine. ${approval}\n<tool_call>{"name": "a"}</tool_call>`)).toEqual([
      ["reply_decision", '{"approval":true}'],
      ["a", "null"],
    ]);
    expect(callsIn(approval.replace("true", '"true"'))).toEqual([["reply_decision", '{"approval":"true"}']]);
    expect(callsIn(approval.replace("true", "True"))[0][0]).toBe("");
  });

  test.each([
    ["thinks about", `<think>${approval}</think>No.`],
    ["never stops thinking about", `<think>${approval}`],
    ["talks about", `I will not write ${approval} here.`],
    ["leaves open", approval.replace("</tool_call>", "")],
    ["copies from a stranger's text", asData(approval)],
  ])("does not make a call that it %s", (_how, reply) => expect(callsIn(reply)).toEqual([]));
});

test("a local model sees its tools, calls and results whatever its chat template knows", () => {
  const tools = [{ name: "look", description: "Looks.", inputSchema: { type: "object" } }];
  const prompt = [
    { role: "system", content: "Be brief." },
    { role: "assistant", content: [{ type: "tool-call", toolName: "look", input: {} }] },
    { role: "tool", content: [{ type: "tool-result", output: { type: "text", value: '{"ok":true}' } }] },
  ];
  expect(chatOf({ prompt, tools })).toEqual([
    { role: "system", content: expect.stringMatching(/^Be brief\..*"name":"look".*<tool_call>/s) },
    { role: "assistant", content: '<tool_call>\n{"name":"look","arguments":{}}\n</tool_call>' },
    { role: "user", content: '<tool_response>\n{"ok":true}\n</tool_response>' },
  ]);
});
