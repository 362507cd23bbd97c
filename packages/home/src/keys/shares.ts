import { groupKeyOf, KeyShare } from "@quorate/committer";
import { type Committee, QuorateError, sameJson, schema } from "@quorate/protocol";
import type { Address } from "viem";
import { z } from "zod";
import { damaged, paths, readHomeJson, writePrivateJson } from "../files.ts";
import { requirePrivate } from "./index.ts";
import { Keystore } from "./keystore.ts";
import { listSecrets, protect, reveal } from "./secrets.ts";

const ShareFile = z.looseObject({
  version: z.literal(1),
  member: schema.address,
  groupKey: schema.hex,
  secretShare: schema.hash.optional(),
  keystore: Keystore.optional(),
});

/** `name` is that of the key generation, so no share ever replaces another. */
export function saveShare(home: string, name: string, { secretShare, ...open }: KeyShare): void {
  writePrivateJson(paths.share(home, name), { ...open, ...protect(home, "secretShare", secretShare) });
}

export function readShare(path: string): KeyShare | undefined {
  requirePrivate(path);
  const file = readHomeJson(path, ShareFile);
  if (!file) return undefined;
  const { keystore, secretShare, ...open } = file;
  const share = KeyShare.safeParse({ ...open, secretShare: reveal(path, secretShare, keystore) }).data;
  if (!share) throw damaged(path);
  return share;
}

/** The home's share of a committee's key. */
export function loadShare(home: string, committee: Committee, member: Address): KeyShare {
  for (const { path, field } of listSecrets(home)) {
    const file = field === "secretShare" ? readHomeJson(path, ShareFile) : undefined;
    const share = file?.member === member && sameJson(groupKeyOf(file), committee.key) && readShare(path);
    if (share) return share;
  }
  const { committeeId, members } = committee;
  throw new QuorateError(
    "not_found",
    members.some(({ account }) => account === member)
      ? `${home} has no share of committee ${committeeId}. Restore it from a backup, or form a new committee.`
      : `${member} is not a member of committee ${committeeId}. Check committer.key and committer.committee.`,
  );
}
