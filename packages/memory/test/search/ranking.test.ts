import { describe, expect, test } from "vitest";
import { periodIn } from "../../src/search/text/dates.ts";
import { AGENT, chatter, NOON, start } from "./support.ts";

const DAY = 86_400;

describe.each([0, 10, 2_000])("among %i other interactions", (others) => {
  test("the threshold passes a shared subject, stops an unrelated question, and bites at 0.9", async () => {
    const { say, seqs } = await start();
    await say("My bicycle is red, and I keep it in the shed.", ...chatter(others));
    expect(await seqs("What colour is my bicycle?")).toEqual([1]);
    expect(await seqs("Could you look up which brand of bicycles I bought abroad years back?")).toEqual([1]);
    expect(await seqs("What is the capital of Peru?")).toEqual([]);
    expect(await seqs("Is it in the, and my?")).toEqual([]);
    expect(await seqs("Where do I keep my bicycle?", { threshold: 0.9 })).toEqual([]);
    expect(await seqs("My bicycle is red, and I keep it in the shed.", { threshold: 0.9 })).toEqual([1]);
  });
});

test.each([
  ["Chinese", "我的自行车是红色的。", "我的自行车是什么颜色？", "今天的天气怎么样？"],
  ["Japanese", "私の猫の名前はタマです。", "猫の名前は何ですか？", "私の会議はいつですか？"],
  ["Thai", "รถของฉันสีแดง", "รถของฉันสีอะไร", "ประชุมของฉันอยู่ที่ไหน"],
  ["Korean", "내 자전거는 빨간색입니다.", "자전거가 어디 있나요?", "내 회의는 언제인가요?"],
  ["French", "Le café de Zoé est fermé.", "Où est le CAFE ?", "Quelle est la météo ?"],
  ["Russian", "Мой велосипед красный.", "Где мой велосипед?", "Где мой паспорт?"],
])("recalls in %s", async (_, statement, related, unrelated) => {
  const { say, seqs } = await start();
  await say(statement);
  expect(await seqs(related)).toEqual([1]);
  expect(await seqs(unrelated)).toEqual([]);
});

describe.each([
  ["quoted", (at) => `From my memory: in interaction 31, 0xb0b said "My bicycle is red." (${at})`],
  ["repeated", () => "Your bicycle is red."],
  ["reworded", (at) => `Bicycle colour: crimson, as in note n${at}.`],
])("a statement that 300 answers have %s", (_, answer) => {
  test.each([
    ["one question", () => "What colour is my bicycle?"],
    ["many questions", (at) => `What colour is my bicycle, try ${at}?`],
    ["commands", () => "tell me the colour of my bicycle"],
  ])("is still recalled after %s", async (_, question) => {
    const { say, find } = await start();
    const asked = (count, reply) =>
      Array.from({ length: count }, (_, at) => ({ texts: [question(at), reply(at)], session: 2 }));
    await say(...asked(30, () => "I do not know."));
    await say({ texts: ["My bicycle is red.", "Noted."], session: 1 }, ...asked(300, answer));
    expect(await find("What colour is my bicycle?", { limit: 3 })).toContainEqual(
      expect.objectContaining({ seq: 31, part: 0 }),
    );
  });
});

test("recalls a correction as well as what it corrects, the later first", async () => {
  const { say, seqs } = await start();
  await say("The door code is 1111.", ...chatter(20), "The door code is 2222.");
  expect(await seqs("What is the door code?")).toEqual([22, 1]);
});

test("finds an answer through its question, though other sessions came between", async () => {
  const { say, seqs } = await start();
  await say({ texts: ["Where did you park the van?"], session: 1 }, ...chatter(5));
  await say({ texts: ["Behind the bakery."], session: 1 });
  expect(await seqs("Where is the van parked?")).toEqual([7, 1]);
});

test("prefers the author that a question names, and takes the agent's name for no subject", async () => {
  const { say, seqs } = await start();
  await say(
    { texts: ["I like tea.", "Noted."], speaker: "alice.team.eth" },
    { texts: ["I like rum."], speaker: "Bob" },
  );
  expect((await seqs("What does Alice like?"))[0]).toBe(1);
  expect((await seqs("What does Bob like?"))[0]).toBe(2);
  expect(await seqs("Agent, what is the price of ETH?")).toEqual([]);
});

test("prefers the date that a question names, and needs no word in common", async () => {
  const { say, seqs } = await start();
  await say("We cooked pasta.", { texts: ["We cooked rice."], time: NOON + 40 * DAY });
  expect(await seqs("What did we cook in May?")).toEqual([1, 2]);
  expect(await seqs("What happened on 2025-06-12?")).toEqual([2]);
});

test.each([
  ["on 3 May, 2023", "2023-05-03", "2023-05-04"],
  ["Dec 31st 2024", "2024-12-31", "2025-01-01"],
  ["in December", "2024-12-01", "2025-01-01"],
  ["2024年2月29日", "2024-02-29", "2024-03-01"],
  ["during 2022", "2022-01-01", "2023-01-01"],
])("reads %s as a period", (text, from, to) => {
  expect(periodIn(text, NOON)).toEqual({ from: Date.parse(from) / 1_000, to: Date.parse(to) / 1_000 });
});

test("reads no period into a verb or an amount", () => {
  expect(periodIn("May I send 2000 USDC? These 3 may fail.", NOON)).toBeUndefined();
});

test("ranks genesis memory with the history, even an empty one", async () => {
  const { say, find } = await start();
  const genesis = ["We open at nine.", "Refunds take five days."];
  expect(await find("How long do refunds take?", { genesis })).toMatchObject([{ seq: 0, part: 1 }]);
  await say("I want a refund.");
  expect(await find("How long do refunds take?", { genesis })).toMatchObject([{ seq: 0 }, { seq: 1 }]);
});

test("returns up to the limit, best first", async () => {
  const { say, find } = await start();
  await say(...chatter(700));
  const relevances = (await find("printer", { limit: 60, threshold: 0 })).map((hit) => hit.relevance);
  expect(relevances).toHaveLength(60);
  expect(relevances).toEqual(relevances.toSorted((a, b) => b - a));
  expect(await find("printer", { limit: 0 })).toEqual([]);
});

describe("a word with over 1,000 occurrences", () => {
  const times = (make) => Array.from({ length: 1_100 }, (_, index) => make(index));

  test("finds nothing beside a rarer one if most interactions state it, and still adds to a score", async () => {
    const { say, seqs } = await start();
    await say("The parcel is for Zeta.", "The letter is for Zeta.", ...times((n) => `Parcel ${n} has left.`));
    expect(await seqs("Which parcel is for Zeta?", { threshold: 0 })).toEqual([1, 2]);
    expect(await seqs("Which parcel?", { threshold: 0 })).toHaveLength(5);
  });

  test("still finds a statement if it was only asked about", async () => {
    const { say, seqs } = await start();
    await say("The parcel went to Lisbon.", "Zeta called.", ...times((n) => `Where is parcel ${n}?`));
    expect(await seqs("Zeta asks about the parcel", { threshold: 0 })).toContain(1);
  });
});

test("a span that an earlier search read gains from what was said after it", async () => {
  const { say, seqs } = await start();
  await say({ texts: ["What colour is the bicycle?"], session: 1 });
  expect(await seqs("bicycle colour", { threshold: 0 })).toEqual([1]);
  await say({ texts: ["Red."], session: 1 });
  expect(await seqs("bicycle colour", { threshold: 0 })).toContain(2);
});

test("knows the last request that says something has changed", async () => {
  const { say, search } = await start();
  await say("The rent is 900.");
  expect(await search.lastChange(AGENT)).toBe(0);
  await say("Make that 950.", { texts: ["Thanks.", "It has changed."] });
  expect(await search.lastChange(AGENT)).toBe(2);
});
