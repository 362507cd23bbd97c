import { existsSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { quote } from "@quorate/sdk/internal";
import { FinalError } from "../lobe.ts";
import type { LocalModels } from "../options.ts";

/** A folder's full path, or the name of a model that may be downloaded. */
export type Source = { model: string; download?: { folder: string; hubUrl?: string | undefined } };

/** Finds the model that a definition names, among those that the operator allows. */
export function locate(name: string, { folders, downloads }: LocalModels): Source {
  for (const folder of folders) {
    const path = resolve(folder, name);
    const way = relative(folder, path);
    const isInside = way.split(sep)[0] !== ".." && !isAbsolute(way);
    if (isInside && existsSync(join(path, "config.json"))) return { model: path };
  }
  if (downloads?.models.includes(name)) {
    return { model: name, download: { folder: downloads.folder, hubUrl: downloads.hubUrl } };
  }
  throw new FinalError(
    `This executor has no local model ${quote(name)}. Its operator must put it in a folder that local.folders lists, or list it in local.downloads.`,
  );
}
