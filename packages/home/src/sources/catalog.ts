import { invalidInput, QuorateError, schema, sourceIdOf } from "@quorate/protocol";
import { z } from "zod";
import { paths, readHomeJson, writePrivateJson } from "../files.ts";
import { withLock } from "../lock.ts";
import { quote } from "../parse/typed.ts";

/** A folder that the home serves. `freshness` and `onFailure` go on chain with each grant. */
const HomeSource = z.object({
  id: z.string(),
  owner: schema.address,
  folder: z.string(),
  freshness: schema.positive,
  onFailure: z.enum(["stop", "continue"]),
});
export type HomeSource = z.output<typeof HomeSource>;

const Catalog = z.object({ version: z.literal(1), sources: z.array(HomeSource) });

export const DEFAULT_FRESHNESS = 300;

export function parseSourceId(typed: string): string {
  const id = typed.includes("/") ? undefined : sourceIdOf(typed);
  if (id) return id;
  throw invalidInput(`${quote(typed)} is not a source ID. Use up to 63 letters, digits and inner hyphens.`);
}

export function readSources(home: string): HomeSource[] {
  return readHomeJson(paths.sources(home), Catalog)?.sources ?? [];
}

export function requireSource(home: string, id: string): HomeSource {
  const source = readSources(home).find((it) => it.id === id);
  if (source) return source;
  throw new QuorateError("not_found", `This home has no source ${id}. Add it: quorate source add ${id} DIR`);
}

/** Adds a source, or changes what it declares. Grants were made for a folder, so an ID keeps its folder and owner. */
export function saveSource(home: string, source: HomeSource): Promise<void> {
  return changeSources(home, (sources) => {
    const { id, folder, owner } = sources.find((it) => it.id === source.id) ?? source;
    if (folder === source.folder && owner === source.owner) {
      return [...sources.filter((it) => it.id !== id), source];
    }
    throw new QuorateError(
      "conflict",
      `The source ${id} is already ${folder}, owned by ${owner}. Choose another ID, or run: quorate source remove ${id}`,
    );
  });
}

export function removeSource(home: string, id: string): Promise<void> {
  return changeSources(home, (sources) => sources.filter((it) => it.id !== id));
}

function changeSources(home: string, change: (sources: HomeSource[]) => HomeSource[]): Promise<void> {
  return withLock(home, "sources", async () =>
    writePrivateJson(paths.sources(home), { version: 1, sources: change(readSources(home)) }),
  );
}
