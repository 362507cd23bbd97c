import { openDailyCap, openDatabase } from "@quorate/host";
import { parseGwei } from "viem";
import { expect, test } from "vitest";
import { CAP_REACHED } from "../src/index.ts";
import { chain, client, landed, lengthOf, mintAgent, startMember, startRelayer, until } from "./world.ts";

test("counts what gas really cost, waits at the daily cap after a restart too, and goes on the next day", async () => {
  const [member, account, database] = [
    await startMember(),
    await chain.newAccount(),
    await openDatabase(":memory:"),
  ];
  const agent = await mintAgent(member);
  let time = Date.now();
  const capOf = (limit) => openDailyCap(database, { name: "gas", limit, now: () => time });

  const open = await capOf(undefined);
  const balance = await client.getBalance(account);
  const first = await startRelayer([member], { account, database, gasCap: open });
  member.offer(await member.certify(agent));
  await landed(agent);
  const cost = Math.ceil(Number(balance - (await client.getBalance(account))) / Number(parseGwei("1")));
  await until(async () => expect((await open.today()).used).toBe(cost));
  await first.stop();

  await open.add(100 * cost);
  const gasCap = await capOf(101 * cost + 1);
  const second = await startRelayer([member], { account, database, gasCap });
  member.withdrawOffers();
  member.offer(await member.certify(agent));
  await second.says(CAP_REACHED);
  expect((await gasCap.today()).isReached).toBe(true);
  expect(second.broadcasts()).toEqual([]);

  time += 86_400_000;
  await landed(agent, 2);
});

test("pays only for the agents that its operator serves", async () => {
  const member = await startMember();
  const [stranger, own] = [await mintAgent(member), await mintAgent(member)];
  const relayer = await startRelayer([member], { serves: ({ agentId }) => agentId === own.agentId });
  member.offer(await member.certify(stranger));
  await relayer.says("not one that it serves");
  member.offer(await member.certify(own));
  await landed(own);
  expect(relayer.broadcasts()).toHaveLength(1);
  expect(await lengthOf(stranger)).toBe(0);
});
