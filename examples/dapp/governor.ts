// node governor.ts
// Deploys an OpenZeppelin Governor whose votes are all `owner`'s to delegate, and prints its address.
import { testGovernor, votesToken } from "@quorate/contracts/testing";
import { getAddress, parseEther } from "viem";
import { deployed, walletOf } from "./local.ts";

const owner = walletOf("owner");
const token = await deployed(
  owner.deployContract({ ...votesToken, args: [owner.account.address, parseEther("100")] }),
);
console.log(getAddress(await deployed(owner.deployContract({ ...testGovernor, args: [token] }))));
