import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { findKey, loadKey } from "@quorate/home/keys";
import { withLock } from "@quorate/home/lock";
import { resolveAddress } from "@quorate/home/parse/address";
import { parseDuration } from "@quorate/home/parse/duration";
import { parsePort } from "@quorate/home/parse/port";
import { listen } from "@quorate/host";
import { DEFAULT_PORTS } from "@quorate/node/operator/config";
import { configOf, contextOf } from "@quorate/node/operator/context";
import { defaultConfigPath, readNodeConfig, writeFirstConfig } from "@quorate/node/operator/file";
import { type Member, QuorateError } from "@quorate/protocol";
import { checkDeployment, coinOf } from "@quorate/sdk/internal";
import { formCommittee } from "../../committee/form.ts";
import { fingerprintOf, type Invitation, parseInvitation } from "../../committee/invitation.ts";
import { addRoleKey, setDefaults } from "../../committee/settle-in.ts";
import { table } from "../../output/table.ts";
import type { Context, Input } from "../command.ts";

type Options = Partial<Record<"host" | "port" | "serve" | "wait", string>>;

const LONGEST_WAIT_SECONDS = 86_400;

export async function run(
  { folder: home, output }: Context,
  { args: [code], options }: Input<[string[]], Options>,
): Promise<void> {
  const { connection, network } = contextOf(home, configOf(home, undefined));
  const invitation = parseInvitation(code.join(""), connection.deployment);
  const { key, endpoint } = findSeat(home, invitation);
  const reach = { endpoint, ...addressOf(endpoint, options) };
  const seconds = Math.min(parseDuration(options.wait ?? "30m"), LONGEST_WAIT_SECONDS);
  await checkDeployment(connection);
  const owners = await Promise.all(
    (options.serve?.split(",") ?? []).map((it) => resolveAddress(connection, it)),
  );
  const account = loadKey(home, key, connection.deployment);

  output.progress(`Joining as ${account.address}, on ${reach.host} port ${reach.port}…`);
  const committee = await withLock(home, `invitation-${invitation.name}`, () =>
    formCommittee({
      home,
      connection,
      account,
      invitation,
      listen: () => listen(reach),
      signal: AbortSignal.timeout(seconds * 1_000),
      progress: output.progress,
    }),
  );
  const { committeeId, members, threshold } = committee;
  const executor = await addRoleKey(home, connection, "executor");
  const relayer = await addRoleKey(home, connection, "relayer");

  // A home that already runs a node gets a second config, for the new committer alone.
  const first = defaultConfigPath(home);
  const isFirst = !existsSync(first) || readNodeConfig(first).committer?.committee === committeeId;
  const config = resolve(isFirst ? first : join(home, `node-${committeeId}.yaml`));
  if (isFirst || !network.committeeId) await setDefaults(home, { committeeId });
  writeFirstConfig(config, { committeeId, key, reach, owners, withWorkers: isFirst });

  const fingerprint = fingerprintOf(committee);
  const rows = [
    ["Fingerprint", fingerprint],
    ...members.map((member) => ["Member", `${member.account} ${member.endpoint}`]),
    ["Your executor", `${executor}, for owners to list`],
    ["Your relayer", `${relayer}, which needs ${coinOf(connection).symbol} for gas`],
    ["Config", config],
  ];
  output.result({ committeeId, fingerprint, threshold, members, executor, relayer, config }, [
    `Committee ${committeeId} is registered, and it takes ${threshold} of ${members.length} to sign.`,
    ...table(rows, "  "),
    "Compare the fingerprint with every other operator, by voice. If one differs, do not use this committee.",
    ...(isFirst
      ? []
      : [
          `For your executor and relayer to work for it, add ${committeeId} to their committees in ${first}.`,
        ]),
    `Then run quorate backup FILE, and: quorate node${isFirst ? "" : ` --config ${config}`}`,
  ]);
}

function findSeat(home: string, { members }: Invitation): Member & { key: string } {
  const [seat, second] = members.flatMap((member) => {
    const key = findKey(home, member.account);
    return key ? [{ ...member, key }] : [];
  });
  if (seat && !second) return seat;
  throw new QuorateError(
    "invalid_input",
    seat
      ? `${home} holds the keys of two members, whose shares must never meet. Give each its own home.`
      : `The invitation names no key of ${home}. Send the inviter the address from: quorate keys --add committer`,
  );
}

/** An https endpoint is a proxy's, which reaches the node on loopback. */
function addressOf(endpoint: string, options: Options): { host: string; port: number } {
  const { protocol, hostname, port } = new URL(endpoint);
  const isProxied = protocol === "https:";
  const everywhere = hostname.startsWith("[") ? "::" : "0.0.0.0";
  const loopback =
    { localhost: "127.0.0.1", "[::1]": "::1" }[hostname] ?? /^127\.[\d.]+$/.exec(hostname)?.[0];
  return {
    host: options.host ?? (isProxied ? "127.0.0.1" : (loopback ?? everywhere)),
    port: parsePort(options.port ?? (isProxied ? String(DEFAULT_PORTS.listen) : port || "80")),
  };
}
