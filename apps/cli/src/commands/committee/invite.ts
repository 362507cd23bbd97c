import { requireNetwork } from "@quorate/node/operator/context";
import { createInvitation, formatInvitation, parseMember } from "../../committee/invitation.ts";
import { table } from "../../output/table.ts";
import { count } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  { folder, output }: Context,
  { args: [typed], options }: Input<[string[]], { threshold?: string }>,
): Promise<void> {
  const members = typed.flatMap((it) => it.split(",")).map(parseMember);
  const wanted = options.threshold === undefined ? undefined : Number(options.threshold);
  const invitation = createInvitation(requireNetwork(folder).deployment, members, wanted);
  const { threshold } = invitation;
  const code = formatInvitation(invitation);
  output.result({ invitation: code, threshold, members }, [
    `A committee of ${count(members.length, "member")}, in which it takes ${threshold} to sign:`,
    ...table(
      members.map(({ account, endpoint }) => [account, endpoint]),
      "  ",
    ),
    "Each of them runs this, at about the same time. It holds no secret.",
    `quorate committee join ${code}`,
  ]);
}
