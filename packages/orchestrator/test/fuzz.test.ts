import { mentions } from "@quorate/templates";
import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeText, fromSlack, toSlack, usersIn } from "../src/slack/text.ts";

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 8, numRuns });

const NAME = "alice.team.eth";
const pieces = [
  NAME,
  NAME.toUpperCase(),
  ..."< > | & &lt; &amp; @U2 !channel http:// . - _ x 語".split(" "),
  " ",
];
const piece = fc.constantFrom(...pieces);
const noise = fc.string({ unit: "binary", maxLength: 2 });
const text = fc.array(fc.oneof(piece, piece, piece, noise), { maxLength: 10 }).map((parts) => parts.join(""));

test("a name that stands between spaces is a mention in any text, and one that is carried on is not", () =>
  check(500, text, text, (before, after) => {
    expect(mentions(`${before} ${NAME} ${after}`, NAME)).toBe(true);
    expect(mentions(`${before} bob.team.ethx ${after}`, "bob.team.eth")).toBe(false);
  }));

test("any text may be a name, and is never taken for a pattern", () =>
  check(40, fc.string({ unit: fc.constantFrom(...".*+?()[]{}|^$\\-&a"), minLength: 1 }), (name) => {
    expect([mentions(`Ask ${name} now`, name), mentions("Zzz", name)]).toEqual([true, false]);
  }));

test("what is posted notifies a paired person who is mentioned, once, and has no other markup", () =>
  check(500, text, (it) => {
    const posted = toSlack(it, new Map([[NAME, "U1"]]));
    expect(usersIn(posted)).toEqual(mentions(it, NAME) ? ["U1"] : []);
    expect(posted.replace(" (<@U1>)", "")).not.toMatch(/[<>]/);
  }));

test("what a person typed comes back out of Slack's escapes unchanged, beside any markup", () =>
  check(500, text, text, (typed, markup) => {
    expect(fromSlack(`${escapeText(typed)}<@U1>${markup}`).startsWith(`${typed}@U1`)).toBe(true);
  }));
